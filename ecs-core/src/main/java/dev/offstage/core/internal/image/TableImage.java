package dev.offstage.core.internal.image;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One table's part of an {@link Image}: its rows in pages, and the rows in which the world was found to differ. */
public final class TableImage {
    public static final int PAGE = IdBlock.ALIGNMENT;

    public final Table table;

    /** The world's side of each difference, in the order of {@link #found}. */
    public Rows staged;

    /** The entities that the last scan found to differ, ascending. */
    public final IntArrayList found = new IntArrayList();

    /** Rows, counted from {@link #first}, that a restore has to write. */
    final BitSet dirty = new BitSet();

    final int first;

    /** Where to look for changes: the table's own marks if it has them, plus entities that came, went or were recomposed. */
    final DirtySet marks;

    /** False until a scan has looked at every entity: marks say nothing of the time before. */
    boolean known;

    private final List<@Nullable Rows> pages = new ArrayList<>();
    private final Rows none;

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private long fetched;

    TableImage(Table table, int first) {
        this.table = table;
        this.first = first;
        DirtySet own = table.marks();
        marks = own != null ? own : new DirtySet();
        staged = new Rows(table, 0);
        none = new Rows(table, 0);
    }

    public int pageOf(int entity) {
        return (entity - first) / PAGE;
    }

    public int rowOf(int entity) {
        return (entity - first) % PAGE;
    }

    public int pageCount() {
        return pages.size();
    }

    /** Makes the page if there is none. */
    public Rows page(int index) {
        while (pages.size() <= index) {
            pages.add(null);
        }
        Rows page = pages.get(index);
        if (page == null) {
            page = new Rows(table, first + index * PAGE);
            pages.set(index, page);
        }
        return page;
    }

    /** The page, or one without rows. Do not write to it. */
    public Rows pageOrNone(int index) {
        Rows page = index >= 0 && index < pages.size() ? pages.get(index) : null;
        return page != null ? page : none;
    }

    public boolean has(int entity) {
        return entity >= first && pageOrNone(pageOf(entity)).has(rowOf(entity));
    }

    public Row row(int entity) {
        return new Row(table, pageOrNone(pageOf(entity)), rowOf(entity));
    }

    public void markDirty(int entity) {
        dirty.set(entity - first);
    }

    /** Brings the scattered rows of a run of entities into the cache. In so short a loop many are fetched at once. */
    public void prefetch(IntArrayList entities, int from, int to) {
        for (int i = from; i < to; i++) {
            int entity = entities.getInt(i);
            Rows page = pageOrNone(pageOf(entity));
            int row = rowOf(entity);
            if (row < page.capacity() && page.bitWidth > 0) {
                fetched += (page.present[row] ? 1 : 0)
                        + page.bits[row * page.bitWidth]
                        + page.bits[(row + 1) * page.bitWidth - 1];
            }
        }
    }

    /** The same for the world's side. */
    void prefetchWorld(IntArrayList entities) {
        fetched += table.peek(entities.elements(), entities.size());
    }

    /** Reads the entity from the world, stages it if it differs, and says whether it did. */
    boolean stage(int entity, boolean trustMarks) {
        Rows page = pageOrNone(pageOf(entity));
        int row = rowOf(entity);
        int at = found.size();
        if (table.has(entity)) {
            staged.ensureRow(at);
            staged.setReferences(at, page, row);
            if (trustMarks) {
                table.readMarked(entity, staged, at);
            } else {
                table.read(entity, staged, at);
            }
            if (!staged.same(at, page, row)) {
                found.add(entity);
            }
        } else if (page.has(row)) {
            staged.ensureRow(at);
            staged.clear(at);
            found.add(entity);
        }
        return found.size() > at;
    }

    /** Takes the staged rows for its own. */
    public void accept() {
        for (int i = 0; i < found.size(); i++) {
            page(pageOf(found.getInt(i))).set(rowOf(found.getInt(i)), staged, i);
        }
    }

    /** Takes these very pages for its own. It must have none. */
    void share(List<Rows> frozen) {
        pages.addAll(frozen);
    }

    /** Copies the rows in which the pages differ from its own, and marks them as dirty. */
    void become(List<Rows> frozen) {
        for (int index = 0; index < Math.max(pages.size(), frozen.size()); index++) {
            Rows target = index < frozen.size() ? frozen.get(index) : none;
            Rows own = pageOrNone(index);
            for (int row = Math.max(own.capacity(), target.capacity()) - 1; row >= 0; row--) {
                if (!own.same(row, target, row)) {
                    own = page(index);
                    own.set(row, target, row);
                    dirty.set(index * PAGE + row);
                }
            }
        }
    }

    /** Forgets the findings, and gives back the memory of an unusually long list of them. */
    void unstage() {
        if (staged.capacity() > Math.max(PAGE / 4, 8 * found.size())) {
            dropStaging();
        } else {
            staged.clearReferences(Math.min(staged.capacity(), found.size() + 1));
            found.clear();
        }
    }

    public void dropStaging() {
        staged = new Rows(table, 0);
        found.clear();
        found.trim();
    }
}
