package dev.offstage.history.internal.log;

import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.Bytes;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The history of one page of one table. The page itself is at the log's cursor. */
final class PageLog {
    /** Heap bytes of this object and its chains, with their lists of strips and their places in the log's lists. */
    static final long OVERHEAD = HeapSizes.ofInstances(PageLog.class, ColumnChain.class, GraphChain.class)
            + HeapSizes.ofArray(2, HeapSizes.REFERENCE)
            + 2 * HeapSizes.ofList(10)
            + 8L * HeapSizes.REFERENCE;

    final TableLog table;
    final Rows page;

    /** That of its columns, and that of its graphs if it has any. */
    final StripChain[] chains;

    /** Heap bytes of the page's graphs now, and the most at any kept tick. */
    long graphBytes;

    long peakGraphBytes;

    @Nullable
    PageCopies copies;

    PageLog(TableLog table, Rows page, UnpackedStrips unpacked) {
        this.table = table;
        this.page = page;
        StripChain columns = new ColumnChain(this, unpacked);
        chains = page.graphWidth == 0
                ? new StripChain[] {columns}
                : new StripChain[] {columns, new GraphChain(this, unpacked)};
    }

    /** Whether the page may differ between two ticks. */
    boolean changesBetween(long a, long b) {
        return chains[0].changesBetween(a, b) || (chains.length > 1 && chains[1].changesBetween(a, b));
    }

    /** Moves the page, or a copy of it, and sets the bit of each row that may have changed. */
    void move(Rows rows, long from, long to, long[] touched) {
        for (StripChain chain : chains) {
            if (chain.changesBetween(from, to)) {
                chain.move(rows, from, to, touched);
            }
        }
    }

    /** Logs a run of the table's staged rows as the changes of a tick, and takes them into the page. Returns the bytes logged. */
    long append(long tick, int from, int to, StripStore store) {
        TableImage image = table.image;
        page.ensureRow(image.rowOf(image.found.getInt(to - 1)));
        if (to - from < TableImage.PAGE / 4) { // more than that lie close enough for the processor to fetch ahead
            image.prefetch(image.found, from, to);
        }
        Rows before = takeBack(tick, store);
        if (before == null && Deltas.isNarrow(page)) {
            Strip strip = store.openStrip(chains[0], tick);
            Deltas.writeAndAccept(chains[0].segments(strip).bytes, page, image, from, to, strip.refs);
            return store.endSegment(strip, tick);
        }
        long logged = 0;
        for (int i = 0; before == null && i < chains.length; i++) {
            logged += logStaged(chains[i], tick, from, to, store);
        }
        for (int i = from; i < to; i++) {
            page.set(image.found.getInt(i) - page.first, image.staged, i);
        }
        for (int i = 0; before != null && i < chains.length; i++) {
            logged += logPage(chains[i], tick, before, store);
        }
        return logged;
    }

    /** Where the tick is recorded again: the page before it, with its segments dropped, so that one stands for both records. */
    private @Nullable Rows takeBack(long tick, StripStore store) {
        Rows before = null;
        for (StripChain chain : chains) {
            Strip strip = chain.last();
            if (strip != null && strip.lastTick == tick) {
                before = before != null ? before : page.copy();
                store.reopen(strip);
                chain.takeBack(before);
            }
        }
        return before;
    }

    private long logStaged(StripChain chain, long tick, int from, int to, StripStore store) {
        TableImage image = table.image;
        int first = from;
        while (first < to && !chain.differs(page, image.found.getInt(first) - page.first, image.staged, first)) {
            first++;
        }
        if (first == to) {
            return 0;
        }
        Strip strip = store.openStrip(chain, tick);
        Bytes out = chain.segments(strip).bytes;
        for (int i = first, previous = -1; i < to; i++) {
            previous =
                    chain.write(out, strip.refs, previous, page, image.found.getInt(i) - page.first, image.staged, i);
        }
        return store.endSegment(strip, tick);
    }

    private long logPage(StripChain chain, long tick, Rows before, StripStore store) {
        Strip last = chain.last();
        boolean taken = last != null && last.lastTick == tick;
        if (!taken && IntStream.range(0, page.capacity()).noneMatch(row -> chain.differs(before, row, page, row))) {
            return 0;
        }
        Strip strip = store.openStrip(chain, tick);
        Bytes out = chain.segments(strip).bytes;
        for (int row = 0, previous = -1; row < page.capacity(); row++) {
            previous = chain.write(out, strip.refs, previous, before, row, page, row);
        }
        return store.endSegment(strip, tick);
    }

    /** The ticks of a range on which the row came, went, or changed in one of these columns. The graphs count as the last. */
    long[] changes(int row, BitSet columns, long from, long to) {
        LongArrayList ticks = new LongArrayList();
        for (StripChain chain : chains) {
            chain.findChanges(row, columns, from, to, ticks);
        }
        return ticks.longStream().sorted().distinct().toArray();
    }

    long bytes() {
        return OVERHEAD
                + page.bytes()
                + graphBytes
                + Arrays.stream(chains).mapToLong(chain -> chain.bytes).sum();
    }
}
