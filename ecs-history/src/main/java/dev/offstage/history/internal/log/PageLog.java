package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.engine.TableImage;
import dev.offstage.core.internal.engine.table.Rows;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The history of one page of one table: its strips, oldest first. The page itself is at the log's cursor. */
final class PageLog {
    /** A place in the page log: after this many segments of this strip. */
    private record Place(int strip, int played) {}

    /** As {@link Place#played}: all of them, without having to unpack the strip to count. */
    private static final int ALL = Integer.MAX_VALUE;

    final TableImage tableImage;
    final Rows page;
    final Repeats repeats;
    final List<Strip> strips = new ArrayList<>();

    /** The size of the last keyframe, or a guess. */
    int keyframeBytes;

    /** Heap bytes of its strips. */
    long bytes;

    /** Heap bytes of the page and its nodes when it was last weighed. */
    long pageBytes;

    private final Deque<Strip> unpacked = new ArrayDeque<>(0);
    private final Map<Long, Rows> peeks = new LinkedHashMap<>(0);

    PageLog(TableImage tableImage, Rows page, Repeats repeats) {
        this.repeats = repeats;
        this.tableImage = tableImage;
        this.page = page;
    }

    @Nullable
    Strip last() {
        return strips.isEmpty() ? null : strips.get(strips.size() - 1);
    }

    /** Whether the page may differ between two ticks. */
    boolean changesBetween(long a, long b) {
        Strip last = last();
        return last != null && a != b && last.lastTick > Math.min(a, b) && strips.get(0).firstTick <= Math.max(a, b);
    }

    /** Moves rows from one tick to another, by playing changes or from a keyframe, whichever reads fewer bytes. */
    void move(Rows rows, long fromTick, long toTick, long[] touched) {
        Place to = locate(toTick);
        long walk = Long.MAX_VALUE;
        Place from = null;
        if (Math.abs(stripAt(fromTick) - to.strip()) <= 1) {
            from = locate(fromTick);
            walk = distance(from, to);
        }
        Place keyframe = null;
        for (int strip = to.strip(); walk > 0 && strip >= Math.max(0, to.strip() - 1); strip--) {
            Place end = new Place(strip, ALL);
            long cost =
                    strips.get(strip).isOpen() ? Long.MAX_VALUE : strips.get(strip).keyframeLength + distance(end, to);
            if (cost < walk) {
                walk = cost;
                keyframe = end;
            }
        }
        if (keyframe == null) {
            play(requireNonNull(from), to, rows, touched);
            return;
        }
        Rows loaded = strips.get(keyframe.strip()).loadKeyframe();
        play(keyframe, to, loaded, new long[touched.length]);
        for (int row = 0; row < loaded.capacity(); row++) {
            if (!rows.same(row, loaded, row)) {
                touched[row >> 6] |= 1L << row;
            }
        }
        rows.takeOver(loaded);
    }

    /** The last strip that begins at or before the tick, or else the first. */
    private int stripAt(long tick) {
        int low = 0;
        for (int high = strips.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (strips.get(middle).firstTick <= tick) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private Place locate(long tick) {
        int index = stripAt(tick);
        Strip strip = strips.get(index);
        return new Place(index, tick >= strip.lastTick ? ALL : segments(strip).upTo(tick));
    }

    /** In bytes, between places in the same strip or in neighbours. */
    private long distance(Place a, Place b) {
        if (a.strip() == b.strip()) {
            return a.played() == b.played() ? 0 : Math.abs(offset(a) - offset(b));
        }
        Place early = a.strip() < b.strip() ? a : b;
        return distance(early, new Place(early.strip(), ALL)) + offset(a.strip() < b.strip() ? b : a);
    }

    private long offset(Place place) {
        Segments segments = segments(strips.get(place.strip()));
        return segments.offsets[Math.min(place.played(), segments.count)];
    }

    private void play(Place from, Place to, Rows rows, long[] touched) {
        if (from.strip() == to.strip()) {
            play(to.strip(), from.played(), to.played(), rows, touched);
        } else {
            boolean forward = from.strip() < to.strip();
            play(from.strip(), from.played(), forward ? ALL : 0, rows, touched);
            play(to.strip(), forward ? 0 : ALL, to.played(), rows, touched);
        }
    }

    private void play(int index, int from, int to, Rows rows, long[] touched) {
        if (from != to) {
            Strip strip = strips.get(index);
            Segments segments = segments(strip);
            segments.play(Math.min(from, segments.count), Math.min(to, segments.count), rows, strip.refs, touched);
        }
    }

    /** Unpacks the strip if need be. The two last unpacked stay so, which covers playing across their border. */
    Segments segments(Strip strip) {
        if (strip.segments == null) {
            if (unpacked.size() == 2) {
                repack(unpacked.removeFirst());
            }
            strip.segments = Packer.unpack(strip);
            unpacked.addLast(strip);
        }
        return strip.segments;
    }

    private static void repack(Strip strip) {
        if (strip.packed != null) {
            strip.segments = null;
        }
    }

    /** The page at a tick, without moving it. The last two are kept, as sampling between ticks asks for them in turn. */
    Rows peek(long cursor, long tick) {
        if (!changesBetween(cursor, tick)) {
            return page;
        }
        Rows rows = peeks.get(tick);
        if (rows == null) {
            if (peeks.size() == 2) {
                peeks.remove(peeks.keySet().iterator().next());
            }
            rows = page.copy();
            move(rows, cursor, tick, new long[TableImage.PAGE / 64]);
            peeks.put(tick, rows);
        }
        return rows;
    }

    /** Adds the ticks of a range on which one of these columns of the row changed. */
    void findChanges(int row, long columns, long from, long to, LongArrayList out) {
        for (Strip strip : strips) {
            if (strip.lastTick >= from && strip.firstTick <= to) {
                Segments segments = segments(strip);
                for (int i = segments.upTo(from - 1), end = segments.upTo(to); i < end; i++) {
                    if (Deltas.touches(
                            segments.bytes.data, segments.offsets[i], segments.offsets[i + 1], page, row, columns)) {
                        out.add(segments.ticks[i]);
                    }
                }
            }
        }
    }

    /** Lets go of what was unpacked or copied for playing and queries. */
    void dropCaches() {
        while (!unpacked.isEmpty()) {
            repack(unpacked.removeFirst());
        }
        peeks.clear();
    }
}
