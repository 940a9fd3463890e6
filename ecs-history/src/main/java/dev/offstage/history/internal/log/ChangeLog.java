package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.engine.Image;
import dev.offstage.core.internal.engine.TableImage;
import dev.offstage.core.internal.engine.table.Rows;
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
public final class ChangeLog {
    /** A strip is closed when its deltas are about this many times its keyframe. More is smaller but slower to seek. */
    private static final int DELTAS_PER_KEYFRAME = 10;

    /** Small worlds get longer strips, up to this many bytes in all, because a long series packs much better. */
    private static final int OPEN_BYTES = 3 << 20;

    /** Unpacking one strip must not cost a frame. */
    private static final int LONGEST_STRIP = 1 << 20;

    private final Image image;
    private final long maxBytes;
    private final StripStore store = new StripStore();
    private final List<PageLog> pageLogs = new ArrayList<>();
    private final IdentityHashMap<Rows, PageLog> byPage = new IdentityHashMap<>();
    private final IdentityHashMap<TableImage, Repeats> repeats = new IdentityHashMap<>();
    private final Set<PageLog> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final long[] touched = new long[TableImage.PAGE / 64];
    private long cursor;
    private long newest;
    private long imageBytes;
    private long recordedBytes;
    private int sweep;

    public ChangeLog(Image image, long maxBytes) {
        this.image = image;
        this.maxBytes = maxBytes;
    }

    /** Heap bytes of the strips, the image and the work in progress. */
    public long bytes() {
        long bytes = store.bytes() + store.workingBytes() + imageBytes;
        List<TableImage> tableImages = image.tableImages();
        for (int i = 0; i < tableImages.size(); i++) {
            Repeats known = repeats.get(tableImages.get(i));
            bytes += tableImages.get(i).staged.bytes() + (known == null ? 0 : known.bytes());
        }
        return bytes;
    }

    public long bytes(TableImage tableImage) {
        return pageLogs.stream()
                .filter(pageLog -> pageLog.tableImage == tableImage)
                .mapToLong(pageLog -> pageLog.bytes + pageLog.pageBytes)
                .sum();
    }

    /** Heap bytes that the image will have once it holds the staged rows. */
    public long imageBytesWithStaged() {
        long bytes = imageBytes;
        for (int s = 0; s < image.tableImages().size(); s++) {
            TableImage tableImage = image.tableImages().get(s);
            for (int from = 0, to; from < tableImage.found.size(); from = to) {
                to = endOfPage(tableImage, from);
                bytes += growth(tableImage, from, to);
            }
        }
        return bytes;
    }

    private static long growth(TableImage tableImage, int from, int to) {
        Rows page = tableImage.pageOrNone(tableImage.pageOf(tableImage.found.getInt(from)));
        long growth = page.bytesWithRow(tableImage.rowOf(tableImage.found.getInt(to - 1))) - page.bytes();
        for (int i = from; page.refWidth > 0 && i < to; i++) {
            growth += tableImage.staged.nodeBytes(i) - page.nodeBytes(tableImage.rowOf(tableImage.found.getInt(i)));
        }
        return growth;
    }

    /** Where the staged rows of one page end. */
    private static int endOfPage(TableImage tableImage, int from) {
        int entity = tableImage.found.getInt(from);
        int found = Arrays.binarySearch(
                tableImage.found.elements(),
                from,
                tableImage.found.size(),
                entity - tableImage.rowOf(entity) + TableImage.PAGE);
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
        for (PageLog pageLog : visited) {
            pageLog.dropCaches();
            weighPage(pageLog, pageLog.page.bytes() + nodeBytes(pageLog.page) - pageLog.pageBytes);
        }
        visited.clear();
        recordedBytes = 0;
        for (int s = 0; s < image.tableImages().size(); s++) {
            TableImage tableImage = image.tableImages().get(s);
            for (int from = 0, to; from < tableImage.found.size(); from = to) {
                to = endOfPage(tableImage, from);
                PageLog pageLog =
                        pageLog(tableImage, tableImage.page(tableImage.pageOf(tableImage.found.getInt(from))));
                weighPage(pageLog, growth(tableImage, from, to));
                if (keepPast) {
                    append(pageLog, tick, from, to);
                }
            }
            if (!keepPast) {
                tableImage.accept();
                tableImage.dropStaging();
            }
        }
        cursor = tick;
        newest = tick;
        store.packSome(recordedBytes, tick, room() / 8);
    }

    private static long nodeBytes(Rows page) {
        long bytes = 0;
        for (int row = 0; page.refWidth > 0 && row < page.capacity(); row++) {
            bytes += page.nodeBytes(row);
        }
        return bytes;
    }

    private void weighPage(PageLog pageLog, long growth) {
        pageLog.pageBytes += growth;
        imageBytes += growth;
    }

    private PageLog pageLog(TableImage tableImage, Rows page) {
        PageLog pageLog = byPage.get(page);
        if (pageLog == null) {
            pageLog = new PageLog(
                    tableImage,
                    page,
                    repeats.computeIfAbsent(
                            tableImage, it -> new Repeats(Packer.columnTypes(it.table), maxBytes / 32)));
            byPage.put(page, pageLog);
            pageLogs.add(pageLog);
            weighPage(pageLog, page.bytes());
            imageBytes += 320;
        }
        return pageLog;
    }

    private void append(PageLog pageLog, long tick, int from, int to) {
        TableImage tableImage = pageLog.tableImage;
        Rows page = pageLog.page;
        page.ensureRow(tableImage.rowOf(tableImage.found.getInt(to - 1)));
        tableImage.prefetch(tableImage.found, from, to);
        Strip strip = pageLog.last();
        Rows before = null;
        if (strip != null && strip.lastTick == tick) {
            // The tick is recorded again: take its segment back, and write one for both records together.
            Segments segments = store.reopen(strip);
            before = page.copy();
            segments.play(segments.count, segments.count - 1, before, strip.refs, touched);
            segments.cut(segments.count - 1);
        } else if (strip == null || !strip.isOpen()) {
            strip = store.open(pageLog, tick);
        }
        Segments segments = requireNonNull(strip.segments);
        int start = segments.bytes.at;
        for (int i = from, previous = -1; i < to; i++) {
            int row = tableImage.found.getInt(i) - page.first;
            if (before == null) {
                Deltas.write(segments.bytes, row - previous - 1, page, row, tableImage.staged, i, strip.refs, false);
            }
            page.set(row, tableImage.staged, i);
            previous = row;
        }
        if (before != null) {
            Deltas.write(segments.bytes, before, page, strip.refs, false);
        }
        segments.end(tick);
        strip.lastTick = tick;
        recordedBytes += segments.bytes.at - start;
        store.weigh(strip);
        if (strip.weight() > limit(strip)) {
            store.close(strip);
        }
    }

    /** How large a strip may grow. It varies from strip to strip, so that pages do not all take a keyframe at once. */
    private long limit(Strip strip) {
        PageLog pageLog = strip.pageLog;
        long keyframe = pageLog.keyframeBytes > 0 ? pageLog.keyframeBytes : pageLog.page.bytes() / 2;
        long wanted = Math.max(DELTAS_PER_KEYFRAME * keyframe, OPEN_BYTES / store.openStrips());
        long allowed = Math.min(LONGEST_STRIP + pageLog.pageBytes, room() / 4 / store.openStrips());
        long jitter = HashCommon.mix(strip.firstTick * 31
                + pageLog.page.first
                + pageLog.tableImage.table.name().hashCode());
        return Math.min(wanted, allowed) * (192 + (jitter & 127)) / 256;
    }

    private long room() {
        return maxBytes - imageBytes;
    }

    private void cutAfter(long tick) {
        store.dropClosedAfter(tick);
        for (PageLog pageLog : pageLogs) {
            Strip strip = pageLog.last();
            if (strip != null && strip.firstTick > tick) {
                store.drop(strip, true);
            } else if (strip != null && strip.lastTick > tick) {
                Segments segments = store.reopen(strip);
                segments.cut(segments.upTo(tick));
                strip.lastTick = segments.ticks[segments.count - 1];
                store.weigh(strip);
            }
        }
    }

    /** The tick that the oldest kept has to reach for a closed strip to go, or the newest if there is none. */
    public long nextEviction() {
        Strip oldest = store.oldest();
        return oldest == null ? newest : oldest.lastTick;
    }

    /** Drops the closed strips that no tick from this one on needs, and some or all of the open ones. */
    public void dropUpTo(long tick, boolean everyOpenStrip) {
        for (Strip strip = store.oldest(); strip != null && strip.lastTick <= tick; strip = store.oldest()) {
            store.drop(strip, false);
        }
        for (int left = everyOpenStrip ? pageLogs.size() : Math.min(4, pageLogs.size()); left > 0; left--) {
            sweep = (sweep + 1) % pageLogs.size();
            Strip strip = pageLogs.get(sweep).last();
            if (strip != null && strip.lastTick <= tick) {
                store.drop(strip, true);
            }
        }
    }

    /** Moves the image, and marks the rows that may have changed as dirty. */
    public void moveTo(long tick) {
        for (int i = 0; i < pageLogs.size(); i++) {
            PageLog pageLog = pageLogs.get(i);
            if (pageLog.changesBetween(cursor, tick)) {
                Arrays.fill(touched, 0);
                pageLog.move(pageLog.page, cursor, tick, touched);
                visited.add(pageLog);
                for (int index = 0; index < touched.length; index++) {
                    for (long word = touched[index]; word != 0; word &= word - 1) {
                        pageLog.tableImage.markDirty(
                                pageLog.page.first + (index << 6) + Long.numberOfTrailingZeros(word));
                    }
                }
            }
        }
        cursor = tick;
    }

    /** A page as it was at a kept tick. Do not write to it, or keep it past the next record or move. */
    public Rows peek(TableImage tableImage, int pageIndex, long tick) {
        Rows page = tableImage.pageOrNone(pageIndex);
        PageLog pageLog = byPage.get(page);
        if (pageLog == null) {
            return page;
        }
        visited.add(pageLog);
        return pageLog.peek(cursor, tick);
    }

    /** Plays the caller's copy of a page from one kept tick to another. */
    public void move(Rows page, Rows copy, long from, long to) {
        PageLog pageLog = byPage.get(page);
        if (pageLog != null && pageLog.changesBetween(from, to)) {
            visited.add(pageLog);
            pageLog.move(copy, from, to, touched);
        }
    }

    /** The ticks of a range on which the entity's row came, went, or changed in one of these columns. */
    public long[] changes(TableImage tableImage, int entity, IntPredicate columns, long from, long to) {
        LongArrayList ticks = new LongArrayList();
        PageLog pageLog = byPage.get(tableImage.pageOrNone(tableImage.pageOf(entity)));
        if (pageLog != null) {
            long mask = IntStream.range(0, pageLog.page.bitWidth + pageLog.page.refWidth)
                    .filter(columns)
                    .mapToLong(Deltas::bit)
                    .reduce(0, (a, b) -> a | b);
            visited.add(pageLog);
            pageLog.findChanges(tableImage.rowOf(entity), mask, from, to, ticks);
        }
        return ticks.toLongArray();
    }
}
