package dev.offstage.history.internal.log;

import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes to an {@link Image} over time. The image is at the cursor, and the log can move it to any kept tick. */
public final class ChangeLog {
    /** Small worlds get longer strips, up to this many bytes in all, because a long series packs much better. */
    private static final int OPEN_BYTES = 3 << 20;

    private final Image image;
    private final Weigher weigher;
    private final long maxBytes;
    private final UnpackedStrips unpacked = new UnpackedStrips();
    private final PastPageCache copies = new PastPageCache();
    private final StripStore store = new StripStore(unpacked);

    /** In the order of the image's tables. */
    private final List<TableLog> tables = new ArrayList<>();

    private final IdentityHashMap<TableImage, TableLog> byTable = new IdentityHashMap<>();
    private final List<PageLog> pages = new ArrayList<>();
    private final List<StripChain> chains = new ArrayList<>();
    private final long[] touched = new long[TableImage.PAGE / 64];
    private long cursor;
    private long newest;

    // Heap bytes of the image: its arrays, and its graphs now and at the newest tick.
    private long pageBytes;
    private long graphBytes;
    private long newestGraphBytes;

    /** What the budget left for reading at the last record. */
    private long spare;

    private int sweep;

    public ChangeLog(Image image, Weigher weigher, long maxBytes) {
        this.image = image;
        this.weigher = weigher;
        this.maxBytes = maxBytes;
    }

    /** Heap bytes of all that it holds now. */
    public long bytes() {
        return recordBytes() + unpacked.bytes() + copies.bytes() + pastGrowth();
    }

    /** Heap bytes that it needs in order to go to any kept tick. */
    public long neededBytes() {
        return recordBytes()
                + copies.bytes()
                + Math.max(0, store.peakGraphBytes() - newestGraphBytes)
                + unpackingBytes();
    }

    /** It counts the graphs of the newest tick, because the objects that they copied stay alive while the past is shown. */
    private long recordBytes() {
        long bytes = store.bytes() + pageBytes + newestGraphBytes;
        for (int i = 0; i < tables.size(); i++) {
            bytes += tables.get(i).ownBytes();
        }
        return bytes;
    }

    private long pastGrowth() {
        return Math.max(0, graphBytes - newestGraphBytes);
    }

    private long unpackingBytes() {
        return Math.min(room() / 3, store.unpackingBytes());
    }

    private long room() {
        return maxBytes - pageBytes - newestGraphBytes;
    }

    /** Call after a record, with what the rest of the timeline leaves of the budget. */
    public void fitInto(long bytes) {
        spare = bytes - recordBytes();
        fitReading();
    }

    /** Unpacked strips come before copies of pages, which are quicker to make again. */
    private void fitReading() {
        long left = spare - pastGrowth();
        long share = Math.min(left, Math.max(unpackingBytes(), left - copies.bytes()));
        unpacked.allow(Math.min(share, 2 * store.unpackingBytes()));
        copies.shrinkTo(left - unpacked.bytes());
    }

    public long bytes(TableImage table) {
        TableLog log = byTable.get(table);
        return log == null ? 0 : log.bytes();
    }

    /** Heap bytes that the image will have once it holds the staged rows. */
    public long imageBytesWithStaged() {
        long bytes = pageBytes + graphBytes;
        List<TableImage> images = image.tableImages();
        for (int t = 0; t < images.size(); t++) {
            TableImage table = images.get(t);
            for (int from = 0, to; from < table.found.size(); from = to) {
                to = endOfPage(table, from);
                Rows page = table.pageOrNone(table.pageOf(table.found.getInt(from)));
                bytes += arrayGrowth(table, page, to) + graphGrowth(table, page, from, to);
            }
        }
        return bytes;
    }

    private static long arrayGrowth(TableImage table, Rows page, int to) {
        return page.bytesWithRow(table.rowOf(table.found.getInt(to - 1))) - page.bytes();
    }

    private static long graphGrowth(TableImage table, Rows page, int from, int to) {
        long growth = 0;
        for (int i = from; page.graphWidth > 0 && i < to; i++) {
            growth += table.staged.graphBytes(i) - page.graphBytes(table.rowOf(table.found.getInt(i)));
        }
        return growth;
    }

    /** Where the staged rows of one page end. */
    private static int endOfPage(TableImage table, int from) {
        int entity = table.found.getInt(from);
        int found = Arrays.binarySearch(
                table.found.elements(), from, table.found.size(), entity - table.rowOf(entity) + TableImage.PAGE);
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
            store.cutAfter(cursor, chains);
        }
        for (List<TableImage> images = image.tableImages(); tables.size() < images.size(); ) {
            TableLog table = new TableLog(images.get(tables.size()), weigher, maxBytes);
            tables.add(table);
            byTable.put(table.image, table);
        }
        long logged = 0;
        for (int t = 0; t < tables.size(); t++) {
            TableImage table = tables.get(t).image;
            for (int from = 0, to; from < table.found.size(); from = to) {
                to = endOfPage(table, from);
                logged += append(
                        pageLog(tables.get(t), table.pageOf(table.found.getInt(from))), tick, from, to, keepPast);
            }
            if (!keepPast) {
                table.accept();
                table.dropStaging();
            }
        }
        cursor = tick;
        newest = tick;
        newestGraphBytes = graphBytes;
        copies.endRound(true);
        unpacked.endRound(tick);
        store.packSome(logged, tick, room() / 8);
    }

    private PageLog pageLog(TableLog table, int index) {
        PageLog log = table.find(index);
        if (log == null) {
            log = new PageLog(table, table.image.page(index), unpacked);
            table.pages.addAll(Collections.nCopies(Math.max(0, index + 1 - table.pages.size()), null));
            table.pages.set(index, log);
            pages.add(log);
            Collections.addAll(chains, log.chains);
            pageBytes += PageLog.OVERHEAD + log.page.bytes();
        }
        return log;
    }

    private long append(PageLog log, long tick, int from, int to, boolean keepPast) {
        long growth = graphGrowth(log.table.image, log.page, from, to);
        pageBytes += arrayGrowth(log.table.image, log.page, to);
        graphBytes += growth;
        log.graphBytes += growth;
        long logged = keepPast ? log.append(tick, from, to, store) : 0;
        store.notePeak(log, log.graphBytes - Math.min(0, keepPast ? growth : 0));
        for (StripChain chain : log.chains) {
            Strip strip = chain.last();
            if (strip != null && strip.isOpen() && strip.lastTick == tick) {
                store.checkLength(strip, limit(strip), room());
            }
        }
        return logged;
    }

    /** How large a strip may grow. It varies from strip to strip, so that pages do not all take a keyframe at once. */
    private long limit(Strip strip) {
        PageLog log = strip.chain.log;
        long wanted = strip.chain.wantedStripBytes(OPEN_BYTES / store.openStrips());
        long jitter = HashCommon.mix(strip.firstTick * 31
                + log.page.first
                + log.table.image.table.name().hashCode());
        return Math.min(wanted, room() / 8 / store.openStrips()) * (192 + (jitter & 127)) / 256;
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
        for (int left = everyOpenStrip ? chains.size() : Math.min(4, chains.size()); left > 0; left--) {
            sweep = (sweep + 1) % chains.size();
            Strip strip = chains.get(sweep).last();
            if (strip != null && strip.lastTick <= tick) {
                store.drop(strip, true);
            }
        }
    }

    /** Moves the image, and marks the rows that may have changed as dirty. */
    public void moveTo(long tick) {
        for (int i = 0; i < pages.size(); i++) {
            PageLog log = pages.get(i);
            if (log.changesBetween(cursor, tick)) {
                Arrays.fill(touched, 0);
                graphBytes -= log.graphBytes;
                log.move(log.page, cursor, tick, touched);
                graphBytes += log.graphBytes;
                for (int index = 0; index < touched.length; index++) {
                    for (long word = touched[index]; word != 0; word &= word - 1) {
                        log.table.image.markDirty(log.page.first + (index << 6) + Long.numberOfTrailingZeros(word));
                    }
                }
            }
        }
        if (tick != cursor && store.unpackingBytes() > 0) {
            unpacked.unpackAhead(chains, cursor, tick);
        }
        cursor = tick;
        unpacked.endRound(tick);
        copies.endRound(false);
        fitReading();
    }

    /** A page as it was at a kept tick. Do not write to it, or keep it past the next call but one, record or move. */
    public Rows peek(TableImage table, int pageIndex, long tick) {
        PageLog log = find(table, pageIndex);
        if (log == null || !log.changesBetween(cursor, tick)) {
            return table.pageOrNone(pageIndex);
        }
        Rows rows = copies.find(log, tick);
        if (rows == null) {
            rows = copies.make(log, tick, cursor);
            fitReading();
        }
        return rows;
    }

    /** Whether a page may differ between two kept ticks. */
    public boolean changesBetween(TableImage table, int pageIndex, long a, long b) {
        PageLog log = find(table, pageIndex);
        return log != null && log.changesBetween(a, b);
    }

    private @Nullable PageLog find(TableImage table, int pageIndex) {
        TableLog log = byTable.get(table);
        return log == null ? null : log.find(pageIndex);
    }

    /**
     * The ticks of a range on which the entity's row came, went, or changed in one of these columns. They are counted
     * through its bits, its references and its graphs.
     */
    public long[] changes(TableImage table, int entity, BitSet columns, long from, long to) {
        PageLog log = find(table, table.pageOf(entity));
        long[] ticks = log == null ? new long[0] : log.changes(table.rowOf(entity), columns, from, to);
        fitReading();
        return ticks;
    }
}
