package dev.offstage.core.internal.image;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a world's {@link FrozenImage}s. It compares every row with the last, and copies a page once a row differs. */
@SuppressWarnings("ReferenceEquality")
final class ImageFreezer {
    /** Stays empty, and only lists the tables. */
    private final Image layout;

    private final IntArrayList suspects = new IntArrayList();
    private final int[] present = new int[TableImage.PAGE];

    /** Soft, because it only makes the next quicker and smaller. */
    private SoftReference<@Nullable FrozenImage> last = new SoftReference<>(null);

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private int fetched;

    ImageFreezer(Image layout) {
        this.layout = layout;
    }

    /** The world has to be settled. */
    FrozenImage freeze() {
        FrozenImage before = last.get();
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        for (TableImage tableImage : layout.markedTables()) {
            pages.put(
                    tableImage.table, freeze(tableImage, before == null ? List.of() : before.pages(tableImage.table)));
        }
        FrozenImage frozen = new FrozenImage(pages);
        last = new SoftReference<>(frozen);
        return frozen;
    }

    void startFrom(Image image) {
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        for (TableImage tableImage : image.tableImages()) {
            pages.put(
                    tableImage.table,
                    IntStream.range(0, tableImage.pageCount())
                            .mapToObj(tableImage::page)
                            .collect(toList()));
        }
        last = new SoftReference<>(new FrozenImage(pages));
    }

    private List<Rows> freeze(TableImage tableImage, List<Rows> before) {
        Table table = tableImage.table;
        int end = table instanceof TrackedTable ? Table.NO_ENTITY + 1 : layout.end();
        Rows scratch = new Rows(table, 0);
        scratch.ensureRow(0);
        List<Rows> pages = new ArrayList<>();
        for (int from = tableImage.first; from < end; from += TableImage.PAGE) {
            Rows old = pages.size() < before.size() ? before.get(pages.size()) : new Rows(table, from);
            int to = Math.min(end, from + TableImage.PAGE);
            if (table instanceof LongTable longs) {
                // Comparing a row of numbers means reading it, so it reads them all and compares pages.
                Rows page = longs.bitWidth() == 1 ? readColumn(longs, from, to) : readRows(longs, from, to);
                pages.add(Arrays.equals(page.bits, old.bits) ? old : page);
            } else {
                prefetch(table, old);
                suspects.clear();
                table.findSuspects(old, from, to, suspects);
                pages.add(update(table, old, scratch));
            }
        }
        return pages;
    }

    /** Play has long since driven these objects from the cache. In so short a loop many are fetched at once. */
    private void prefetch(Table table, Rows old) {
        int count = 0;
        for (int row = 0; row < old.capacity(); row++) {
            present[count] = old.first + row;
            count += old.present[row] ? 1 : 0;
        }
        fetched += table.peek(present, count);
        for (Graph graph : old.graphs) {
            fetched += graph == null ? 0 : graph.peek();
        }
    }

    private Rows readColumn(LongTable table, int from, int to) {
        int last = to - 1;
        while (last >= from && table.get(last) == 0) {
            last--;
        }
        Rows page = new Rows(table, from);
        page.ensureRow(last - from);
        for (int row = 0; row <= last - from; row++) {
            page.bits[row] = table.get(from + row);
            page.present[row] = page.bits[row] != 0;
        }
        return page;
    }

    private Rows readRows(LongTable table, int from, int to) {
        int count = 0;
        for (int entity = from; entity < to; entity++) {
            present[count] = entity;
            count += table.has(entity) ? 1 : 0;
        }
        Rows page = new Rows(table, from);
        page.ensureRow(count == 0 ? -1 : present[count - 1] - from);
        fetched += table.peek(present, count);
        for (int i = 0; i < count; i++) {
            table.read(present[i], page, present[i] - from);
        }
        return page;
    }

    /** The page itself if none of the suspects has changed. */
    private Rows update(Table table, Rows old, Rows scratch) {
        Rows page = old;
        for (int i = 0; i < suspects.size(); i++) {
            int entity = suspects.getInt(i);
            int row = entity - old.first;
            layout.dropIfLeaked(table, entity);
            if (page != old) {
                read(table, entity, page, row);
                continue;
            }
            scratch.setReferences(0, old, row);
            read(table, entity, scratch, 0);
            if (!scratch.same(0, old, row)) {
                page = old.copy();
                page.ensureRow(suspects.getInt(suspects.size() - 1) - old.first);
                page.set(row, scratch, 0);
            }
        }
        return page;
    }

    private static void read(Table table, int entity, Rows rows, int row) {
        if (table.has(entity)) {
            table.read(entity, rows, row);
        } else {
            rows.clear(row);
        }
    }
}
