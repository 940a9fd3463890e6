package dev.offstage.core.internal.image;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An image of the simulation that never changes, and so may be read on any thread. It shares each page and each graph
 * that did not change with the one that was taken before it.
 */
@SuppressWarnings("ReferenceEquality")
public final class FrozenImage {
    private final List<Table> tables;

    /** By the table's name, because each image has a table of its own for the free-id queue. */
    private final Map<String, List<Rows>> pages = new HashMap<>();

    /** Nobody may write to the pages from now on. */
    public FrozenImage(Map<Table, List<Rows>> pagesByTable) {
        tables = List.copyOf(pagesByTable.keySet());
        pagesByTable.forEach((table, rows) -> pages.put(table.name(), List.copyOf(rows)));
    }

    /** Those that the world had when it was taken. */
    public List<Table> tables() {
        return tables;
    }

    /** A page for each {@link TableImage#PAGE} ids from the simulation's first, or one for tracked state. */
    public List<Rows> pages(Table table) {
        return pages.getOrDefault(table.name(), List.of());
    }

    /** One of those pages, or an empty one beyond the last. */
    public Rows page(Table table, int index) {
        List<Rows> all = pages(table);
        return index < all.size() ? all.get(index) : new Rows(table, 0);
    }

    /** Whether an earlier image has the same rows. Objects count by identity, so two equal ones that swap places differ. */
    public boolean hasSameRowsAs(FrozenImage earlier) {
        for (Table table : tables) {
            for (int index = 0; index < pages(table).size(); index++) {
                Rows left = earlier.page(table, index);
                Rows right = page(table, index);
                for (int row = 0; left != right && row < Math.max(left.capacity(), right.capacity()); row++) {
                    if (!left.same(row, right, row)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Heap bytes of its pages and graphs, without the game's objects that they refer to. */
    public long bytes() {
        return bytesApartFrom(null);
    }

    /** The part of {@link #bytes} that it does not share with the other. */
    public long bytesApartFrom(@Nullable FrozenImage other) {
        long bytes = 0;
        for (Table table : tables) {
            List<Rows> own = pages(table);
            List<Rows> theirs = other == null ? List.of() : other.pages(table);
            for (int i = 0; i < own.size(); i++) {
                bytes += bytesApart(own.get(i), i < theirs.size() ? theirs.get(i) : null);
            }
        }
        return bytes;
    }

    private static long bytesApart(Rows page, @Nullable Rows other) {
        if (page == other) {
            return 0;
        }
        long bytes = page.bytes();
        for (int i = 0; i < page.graphs.length; i++) {
            Graph graph = page.graphs[i];
            if (graph != null) {
                bytes += graph.bytesApartFrom(other != null && i < other.graphs.length ? other.graphs[i] : null);
            }
        }
        return bytes;
    }
}
