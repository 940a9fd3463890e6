package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.codec.Bytes;
import dev.offstage.history.internal.log.Strip.Waypoint;
import dev.offstage.history.internal.ticks.BinarySearch;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The history of one page's columns, or of its graphs, as a list of {@link Strip}s from the oldest on. */
abstract sealed class StripChain permits ColumnChain, GraphChain {
    /** A place in the chain: after this many segments of this strip. */
    private record Place(int strip, int played) {}

    /** As {@link Place#played}: all of them, without having to unpack the strip to count. */
    private static final int ALL = Integer.MAX_VALUE;

    /** Unpacking a byte costs about as much as playing this many. */
    private static final int UNPACKING = 4;

    /** Copying and comparing this many bytes of a page costs about as much as playing one. */
    private static final int COPYING = 3;

    final PageLog log;
    final List<Strip> strips = new ArrayList<>();

    /** Heap bytes of its strips. */
    long bytes;

    /** The most heap that one of its packed strips takes when it is unpacked. */
    long largestUnpacked;

    private final UnpackedStrips unpacked;

    /** The last of the strips. Every record asks for it, and through the list that would be two more cache misses. */
    private @Nullable Strip last;

    StripChain(PageLog log, UnpackedStrips unpacked) {
        this.log = log;
        this.unpacked = unpacked;
    }

    /** Appends how a row changed, unless its part of the row did not. Returns the number of the last item written. */
    abstract int write(Bytes out, StripObjects refs, int previous, Rows from, int row, Rows to, int toRow);

    /** Whether its part of a row differs. */
    abstract boolean differs(Rows from, int row, Rows to, int toRow);

    /** How large a strip should grow, given a share of what all open strips may take. */
    abstract long wantedStripBytes(long share);

    /** The keyframe with which the last strip closes, if it is worth one. */
    abstract @Nullable Bytes keyframe(Strip strip, long room);

    /** Puts the rows at the end of a strip that has a keyframe, and then runs the action on the rows that it has put there. */
    abstract void loadKeyframe(Strip strip, Rows rows, long[] touched, Consumer<Rows> playOn);

    /** Plays the changes between two offsets, and sets the bit of each row that they touch. */
    abstract void play(byte[] data, int start, int end, boolean forward, Rows rows, StripObjects refs, long[] touched);

    /** Completes what has been played on the rows. */
    void endPlay(Rows rows) {}

    /** Whether the changes between two offsets touch one of these columns of the row. */
    abstract boolean touches(byte[] data, int start, int end, int row, BitSet columns);

    abstract StripPacking packing(Strip strip);

    abstract StripPacking unpacking(Strip strip);

    @Nullable
    Strip last() {
        return last;
    }

    void add(Strip strip) {
        strips.add(strip);
        last = strip;
    }

    /** Removes its last strip or its first. */
    void remove(boolean atEnd) {
        strips.remove(atEnd ? strips.size() - 1 : 0);
        last = strips.isEmpty() ? null : strips.get(strips.size() - 1);
    }

    Segments segments(Strip strip) {
        return unpacked.segments(strip);
    }

    /** Whether the page may differ between two ticks. */
    boolean changesBetween(long a, long b) {
        return last != null && a != b && last.lastTick > Math.min(a, b) && strips.get(0).firstTick <= Math.max(a, b);
    }

    /** Moves rows from one tick to another, by playing changes from there, a keyframe or a waypoint, whichever costs least. */
    void move(Rows rows, long fromTick, long toTick, long[] touched) {
        Place to = locate(toTick);
        long target = position(to);
        long least = costFrom(fromTick, target);
        int keyframe = -1;
        for (int way = -1; way <= 1; way += 2) {
            for (int i = way < 0 ? to.strip() - 1 : to.strip(); i >= 0 && i < strips.size(); i += way) {
                Strip strip = strips.get(i);
                long distance = Math.abs(strip.start + strip.length - target);
                if (distance >= least) {
                    break;
                } else if (strip.keyframe != null && distance + strip.keyframeLength < least) {
                    least = distance + strip.keyframeLength;
                    keyframe = i;
                }
            }
        }
        Waypoint waypoint = null;
        List<Waypoint> waypoints = strips.get(to.strip()).waypoints;
        for (int i = 0; i < waypoints.size(); i++) {
            Waypoint it = waypoints.get(i);
            long cost = Math.abs(position(new Place(to.strip(), it.played())) - target)
                    + it.columns().bytes() / COPYING;
            waypoint = cost < least ? it : waypoint;
            least = Math.min(least, cost);
        }
        if (waypoint != null) {
            Rows loaded = waypoint.columns().copy();
            play(new Place(to.strip(), waypoint.played()), to, loaded, new long[touched.length]);
            ColumnChain.take(loaded, rows, touched);
        } else if (keyframe < 0) {
            play(locate(fromTick), to, rows, touched);
        } else {
            Place end = new Place(keyframe, ALL);
            loadKeyframe(
                    strips.get(keyframe), rows, touched, loaded -> play(end, to, loaded, new long[touched.length]));
        }
        endPlay(rows);
    }

    /** It unpacks nothing to find out. */
    private long costFrom(long tick, long target) {
        Strip strip = strips.get(stripAt(tick));
        if (strip.segments == null && tick >= strip.firstTick && tick < strip.lastTick) {
            return Math.abs(strip.start - target) + (long) UNPACKING * strip.length;
        }
        return Math.abs(position(locate(tick)) - target);
    }

    /** The last strip that begins at or before the tick, or else the first. */
    int stripAt(long tick) {
        return Math.max(0, BinarySearch.last(strips.size(), index -> strips.get(index).firstTick <= tick));
    }

    private Place locate(long tick) {
        int index = stripAt(tick);
        Strip strip = strips.get(index);
        return new Place(
                index,
                tick >= strip.lastTick
                        ? ALL
                        : tick < strip.firstTick ? 0 : segments(strip).upTo(tick));
    }

    /** In bytes of changes from the start of the chain. */
    private long position(Place place) {
        Strip strip = strips.get(place.strip());
        int played = place.played();
        return strip.start + (played == ALL ? strip.length : played == 0 ? 0 : segments(strip).offsets[played]);
    }

    private void play(Place from, Place to, Rows rows, long[] touched) {
        int way = Integer.signum(to.strip() - from.strip());
        int played = from.played();
        for (int i = from.strip(); i != to.strip(); i += way) {
            play(strips.get(i), played, way > 0 ? ALL : 0, rows, touched);
            played = way > 0 ? 0 : ALL;
        }
        play(strips.get(to.strip()), played, to.played(), rows, touched);
    }

    private void play(Strip strip, int from, int to, Rows rows, long[] touched) {
        if (from == to) {
            return;
        }
        Segments segments = segments(strip);
        int[] offsets = segments.offsets;
        for (int i = from, end = Math.min(to, segments.count); i < end; i++) {
            play(segments.bytes.data, offsets[i], offsets[i + 1], true, rows, strip.refs, touched);
        }
        for (int i = Math.min(from, segments.count) - 1; i >= to; i--) {
            play(segments.bytes.data, offsets[i], offsets[i + 1], false, rows, strip.refs, touched);
        }
    }

    /** Undoes the last segment of the last strip, which is open, on a copy of the page, and drops it. */
    void takeBack(Rows copy) {
        Strip strip = requireNonNull(last());
        Segments segments = segments(strip);
        play(strip, segments.count, segments.count - 1, copy, new long[TableImage.PAGE / 64]);
        endPlay(copy);
        strip.cut(segments.count - 1);
    }

    /** Adds the ticks of a range on which one of these columns of the row changed. */
    void findChanges(int row, BitSet columns, long from, long to, LongArrayList out) {
        for (Strip strip : strips) {
            if (strip.lastTick >= from && strip.firstTick <= to) {
                Segments segments = segments(strip);
                for (int i = segments.upTo(from - 1), end = segments.upTo(to); i < end; i++) {
                    if (touches(segments.bytes.data, segments.offsets[i], segments.offsets[i + 1], row, columns)) {
                        out.add(segments.ticks[i]);
                    }
                }
            }
        }
    }
}
