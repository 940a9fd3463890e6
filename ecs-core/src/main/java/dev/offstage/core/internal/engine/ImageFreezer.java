package dev.offstage.core.internal.engine;

import dev.offstage.core.internal.engine.table.ComponentTable;
import dev.offstage.core.internal.engine.table.Rows;
import dev.offstage.core.internal.engine.table.Table;
import dev.offstage.core.internal.engine.table.TrackedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a world's {@link FrozenImage}s. It compares every row with the last, and copies a page once a row differs. */
@SuppressWarnings("ReferenceEquality")
final class ImageFreezer {
    /** Stays empty, and only lists the tables. */
    private final Image layout;

    private final IntArrayList suspects = new IntArrayList();

    /** Soft, because it only makes the next quicker and smaller. */
    private SoftReference<@Nullable FrozenImage> last = new SoftReference<>(null);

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

    private List<Rows> freeze(TableImage tableImage, List<Rows> before) {
        Table table = tableImage.table;
        int end = table instanceof TrackedTable ? Table.NO_ENTITY + 1 : layout.end();
        Rows scratch = new Rows(table, 0);
        scratch.ensureRow(0);
        List<Rows> pages = new ArrayList<>();
        for (int from = tableImage.first; from < end; from += TableImage.PAGE) {
            Rows old = pages.size() < before.size() ? before.get(pages.size()) : new Rows(table, from);
            suspects.clear();
            table.findSuspects(old, from, Math.min(end, from + TableImage.PAGE), suspects);
            pages.add(update(table, old, scratch));
        }
        return pages;
    }

    /** The page itself if none of the suspects has changed. */
    private Rows update(Table table, Rows old, Rows scratch) {
        Rows page = old;
        for (int i = 0; i < suspects.size(); i++) {
            int entity = suspects.getInt(i);
            int row = entity - old.first;
            if (table instanceof ComponentTable components && !layout.allocator.isOwned(entity) && table.has(entity)) {
                components.dropLeaked(entity);
            }
            if (table.has(entity)) {
                scratch.setReferences(0, old, row);
                table.read(entity, scratch, 0);
            } else {
                scratch.clear(0);
            }
            if (!scratch.same(0, old, row)) {
                if (page == old) {
                    page = old.copy();
                    page.ensureRow(suspects.getInt(suspects.size() - 1) - old.first);
                }
                page.set(row, scratch, 0);
            }
        }
        return page;
    }
}
