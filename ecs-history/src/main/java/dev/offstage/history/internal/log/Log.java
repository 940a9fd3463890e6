package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.image.Image;
import dev.offstage.history.internal.image.Sheet;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The changes to an {@link Image} over time. The image is at the cursor, and the log can move it to any kept tick. */
public final class Log {
    /** A strip is closed when its deltas are about this many times its keyframe. More is smaller but slower to seek. */
    private static final int DELTAS_PER_KEYFRAME = 10;

    /** Small worlds get longer strips, up to this many bytes in all, because a long series packs much better. */
    private static final int OPEN_BYTES = 3 << 20;

    /** Unpacking one strip must not cost a frame. */
    private static final int LONGEST_STRIP = 1 << 20;

    private final Image image;
    private final long maxBytes;
    private final Shelf shelf = new Shelf();
    private final List<Chain> chains = new ArrayList<>();
    private final IdentityHashMap<Rows, Chain> byPage = new IdentityHashMap<>();
    private final IdentityHashMap<Sheet, Repeats> repeats = new IdentityHashMap<>();
    private final Set<Chain> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final long[] touched = new long[Sheet.PAGE / 64];
    private long cursor;
    private long newest;
    private long imageBytes;
    private long recordedBytes;
    private int sweep;

    public Log(Image image, long maxBytes) {
        this.image = image;
        this.maxBytes = maxBytes;
    }

    /** Heap bytes of the strips, the image and the work in progress. */
    public long bytes() {
        long bytes = shelf.bytes() + shelf.workingBytes() + imageBytes;
        List<Sheet> sheets = image.sheets();
        for (int i = 0; i < sheets.size(); i++) {
            Repeats known = repeats.get(sheets.get(i));
            bytes += sheets.get(i).staged.bytes() + (known == null ? 0 : known.bytes());
        }
        return bytes;
    }

    public long bytes(Sheet sheet) {
        return chains.stream()
                .filter(chain -> chain.sheet == sheet)
                .mapToLong(chain -> chain.bytes + chain.pageBytes)
                .sum();
    }

    /** Heap bytes that the image will have once it holds the staged rows. */
    public long imageBytesWithStaged() {
        long bytes = imageBytes;
        for (int s = 0; s < image.sheets().size(); s++) {
            Sheet sheet = image.sheets().get(s);
            for (int from = 0, to; from < sheet.found.size(); from = to) {
                to = endOfPage(sheet, from);
                bytes += growth(sheet, from, to);
            }
        }
        return bytes;
    }

    private static long growth(Sheet sheet, int from, int to) {
        Rows page = sheet.pageOrNone(sheet.pageOf(sheet.found.getInt(from)));
        long growth = page.bytesWithRow(sheet.rowOf(sheet.found.getInt(to - 1))) - page.bytes();
        for (int i = from; page.refWidth > 0 && i < to; i++) {
            growth += sheet.staged.nodeBytes(i) - page.nodeBytes(sheet.rowOf(sheet.found.getInt(i)));
        }
        return growth;
    }

    /** Where the staged rows of one page end. */
    private static int endOfPage(Sheet sheet, int from) {
        int entity = sheet.found.getInt(from);
        int found = Arrays.binarySearch(
                sheet.found.elements(), from, sheet.found.size(), entity - sheet.rowOf(entity) + Sheet.PAGE);
        return found >= 0 ? found : -found - 1;
    }

    /**
     * Takes the image's staged rows as the state at a tick, which is the cursor or later. Whatever was recorded after
     * the cursor is dropped.
     *
     * @param keepPast false if no earlier tick is kept, so that the changes need not be either
     */
    public void append(long tick, boolean keepPast) {
        if (cursor < newest) {
            cutAfter(cursor);
        }
        for (Chain chain : visited) {
            chain.dropCaches();
            weighPage(chain, chain.page.bytes() + nodeBytes(chain.page) - chain.pageBytes);
        }
        visited.clear();
        recordedBytes = 0;
        for (int s = 0; s < image.sheets().size(); s++) {
            Sheet sheet = image.sheets().get(s);
            for (int from = 0, to; from < sheet.found.size(); from = to) {
                to = endOfPage(sheet, from);
                Chain chain = chain(sheet, sheet.page(sheet.pageOf(sheet.found.getInt(from))));
                weighPage(chain, growth(sheet, from, to));
                if (keepPast) {
                    append(chain, tick, from, to);
                }
            }
            if (!keepPast) {
                sheet.accept();
                sheet.dropStaging();
            }
        }
        cursor = tick;
        newest = tick;
        shelf.packSome(recordedBytes, tick, room() / 8);
    }

    private static long nodeBytes(Rows page) {
        long bytes = 0;
        for (int row = 0; page.refWidth > 0 && row < page.capacity(); row++) {
            bytes += page.nodeBytes(row);
        }
        return bytes;
    }

    private void weighPage(Chain chain, long growth) {
        chain.pageBytes += growth;
        imageBytes += growth;
    }

    private Chain chain(Sheet sheet, Rows page) {
        Chain chain = byPage.get(page);
        if (chain == null) {
            chain = new Chain(
                    sheet,
                    page,
                    repeats.computeIfAbsent(sheet, it -> new Repeats(Packer.columnTypes(it.table), maxBytes / 32)));
            byPage.put(page, chain);
            chains.add(chain);
            weighPage(chain, page.bytes());
            imageBytes += 320;
        }
        return chain;
    }

    private void append(Chain chain, long tick, int from, int to) {
        Sheet sheet = chain.sheet;
        Rows page = chain.page;
        page.ensureRow(sheet.rowOf(sheet.found.getInt(to - 1)));
        sheet.prefetch(sheet.found, from, to);
        Strip strip = chain.last();
        Rows before = null;
        if (strip != null && strip.lastTick == tick) {
            // The tick is recorded again: take its segment back, and write one for both records together.
            Segments segments = shelf.reopen(strip);
            before = page.copy();
            segments.play(segments.count, segments.count - 1, before, strip.refs, touched);
            segments.cut(segments.count - 1);
        } else if (strip == null || !strip.isOpen()) {
            strip = shelf.open(chain, tick);
        }
        Segments segments = requireNonNull(strip.segments);
        int start = segments.bytes.at;
        for (int i = from, previous = -1; i < to; i++) {
            int row = sheet.found.getInt(i) - page.first;
            if (before == null) {
                Deltas.write(segments.bytes, row - previous - 1, page, row, sheet.staged, i, strip.refs, false);
            }
            page.set(row, sheet.staged, i);
            previous = row;
        }
        if (before != null) {
            Deltas.write(segments.bytes, before, page, strip.refs, false);
        }
        segments.end(tick);
        strip.lastTick = tick;
        recordedBytes += segments.bytes.at - start;
        shelf.weigh(strip);
        if (strip.weight() > limit(strip)) {
            shelf.close(strip);
        }
    }

    /** How large a strip may grow. It varies from strip to strip, so that pages do not all take a keyframe at once. */
    private long limit(Strip strip) {
        Chain chain = strip.chain;
        long keyframe = chain.keyframeBytes > 0 ? chain.keyframeBytes : chain.page.bytes() / 2;
        long wanted = Math.max(DELTAS_PER_KEYFRAME * keyframe, OPEN_BYTES / shelf.openStrips());
        long allowed = Math.min(LONGEST_STRIP + chain.pageBytes, room() / 4 / shelf.openStrips());
        long jitter = HashCommon.mix(strip.firstTick * 31
                + chain.page.first
                + chain.sheet.table.name().hashCode());
        return Math.min(wanted, allowed) * (192 + (jitter & 127)) / 256;
    }

    private long room() {
        return maxBytes - imageBytes;
    }

    private void cutAfter(long tick) {
        shelf.dropClosedAfter(tick);
        for (Chain chain : chains) {
            Strip strip = chain.last();
            if (strip != null && strip.firstTick > tick) {
                shelf.drop(strip, true);
            } else if (strip != null && strip.lastTick > tick) {
                Segments segments = shelf.reopen(strip);
                segments.cut(segments.upTo(tick));
                strip.lastTick = segments.ticks[segments.count - 1];
                shelf.weigh(strip);
            }
        }
    }

    /** The tick that the oldest kept has to reach for a closed strip to go, or the newest if there is none. */
    public long nextEviction() {
        Strip oldest = shelf.oldest();
        return oldest == null ? newest : oldest.lastTick;
    }

    /** Drops the closed strips that no tick from this one on needs, and some or all of the open ones. */
    public void dropUpTo(long tick, boolean everyOpenStrip) {
        for (Strip strip = shelf.oldest(); strip != null && strip.lastTick <= tick; strip = shelf.oldest()) {
            shelf.drop(strip, false);
        }
        for (int left = everyOpenStrip ? chains.size() : Math.min(4, chains.size()); left > 0; left--) {
            sweep = (sweep + 1) % chains.size();
            Strip strip = chains.get(sweep).last();
            if (strip != null && strip.lastTick <= tick) {
                shelf.drop(strip, true);
            }
        }
    }

    /** Moves the image, and marks the rows that may have changed as dirty. */
    public void moveTo(long tick) {
        for (int i = 0; i < chains.size(); i++) {
            Chain chain = chains.get(i);
            if (chain.changesBetween(cursor, tick)) {
                Arrays.fill(touched, 0);
                chain.move(chain.page, cursor, tick, touched);
                visited.add(chain);
                for (int index = 0; index < touched.length; index++) {
                    for (long word = touched[index]; word != 0; word &= word - 1) {
                        chain.sheet.markDirty(chain.page.first + (index << 6) + Long.numberOfTrailingZeros(word));
                    }
                }
            }
        }
        cursor = tick;
    }

    /** A page as it was at a kept tick. Do not write to it, or keep it past the next record or move. */
    public Rows peek(Sheet sheet, int pageIndex, long tick) {
        Rows page = sheet.pageOrNone(pageIndex);
        Chain chain = byPage.get(page);
        if (chain == null) {
            return page;
        }
        visited.add(chain);
        return chain.peek(cursor, tick);
    }

    /** Plays the caller's copy of a page from one kept tick to another. */
    public void move(Rows page, Rows copy, long from, long to) {
        Chain chain = byPage.get(page);
        if (chain != null && chain.changesBetween(from, to)) {
            visited.add(chain);
            chain.move(copy, from, to, touched);
        }
    }

    /** The ticks of a range on which the entity's row came, went, or changed in one of these columns. */
    public long[] changes(Sheet sheet, int entity, IntPredicate columns, long from, long to) {
        LongArrayList ticks = new LongArrayList();
        Chain chain = byPage.get(sheet.pageOrNone(sheet.pageOf(entity)));
        if (chain != null) {
            long mask = IntStream.range(0, chain.page.bitWidth + chain.page.refWidth)
                    .filter(columns)
                    .mapToLong(Deltas::bit)
                    .reduce(0, (a, b) -> a | b);
            visited.add(chain);
            chain.findChanges(sheet.rowOf(entity), mask, from, to, ticks);
        }
        return ticks.toLongArray();
    }
}
