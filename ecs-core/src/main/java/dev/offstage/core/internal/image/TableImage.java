package dev.offstage.core.internal.image;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedMarks;
import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table's part of an {@link Image}: its rows in pages, and the rows in which the world was found to differ. A page that
 * a {@link FrozenImage} has too is copied before it is written.
 */
public final class TableImage {
    public static final int PAGE = IdBlock.ALIGNMENT;

    /** With its two bit sets and its list of pages. */
    private static final long OWN_BYTES = HeapSizes.ofInstances(TableImage.class, BitSet.class, BitSet.class)
            + 2 * HeapSizes.ofArray(1, Long.BYTES)
            + HeapSizes.ofList(10);

    public final Table table;

    /** The entity of the first row of the first page. */
    public final int first;

    /** The world's side of each difference, in the order of {@link #found}. */
    public Rows staged;

    /** The entities that the last scan found to differ, ascending. */
    public final IntArrayList found = new IntArrayList();

    /** Rows, counted from {@link #first}, that a restore has to write. */
    final BitSet dirty = new BitSet();

    /** Null unless the image follows change marks and the table has some. */
    DirtySet.@Nullable Cursor cursor;

    /** The same for the marks inside a tracked value. The game may declare those at any time, so a scan opens it. */
    TrackedMarks.@Nullable Cursor valueCursor;

    /** Whether the rows agreed with the world when the cursor was last cleared, so that the marks say what has changed. */
    boolean known;

    /** For a table whose writes are not marked. Null until a scan has made it, and while the marks cannot keep it true. */
    @Nullable
    OccupiedRows occupied;

    private final List<@Nullable Rows> pages = new ArrayList<>();
    private final BitSet sharedPages = new BitSet();
    private final Rows none;

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private long fetched;

    TableImage(Table table, IdBlock block) {
        this.table = table;
        first = table.firstRow(block);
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

    /** Returns the page for writing. It is made if there is none, and copied if it is shared. */
    public Rows page(int index) {
        while (pages.size() <= index) {
            pages.add(null);
        }
        Rows page = pages.get(index);
        if (page == null || sharedPages.get(index)) {
            page = page == null ? new Rows(table, first + index * PAGE) : page.copy();
            pages.set(index, page);
            sharedPages.clear(index);
        }
        return page;
    }

    /** Returns the page for reading, or one without rows. */
    public Rows pageOrNone(int index) {
        Rows page = index >= 0 && index < pages.size() ? pages.get(index) : null;
        return page != null ? page : none;
    }

    /** Returns the page for reading. Unlike {@link #pageOrNone}, it knows its first entity even if it has no rows. */
    Rows placedPage(int index) {
        Rows page = index < pages.size() ? pages.get(index) : null;
        return page != null ? page : page(index);
    }

    public boolean has(int entity) {
        return entity >= first && pageOrNone(pageOf(entity)).has(rowOf(entity));
    }

    public Row row(int entity) {
        return new Row(table, pageOrNone(pageOf(entity)), rowOf(entity));
    }

    public void markDirty(int entity) {
        dirty.set(entity - first);
        if (occupied != null) {
            occupied.add(entity - first);
        }
    }

    /** Has the next scan compare everything. */
    void distrustMarks() {
        known = false;
        occupied = null;
    }

    /** Brings the scattered rows of a run of entities into the cache. The loop is short, so the processor overlaps its cache misses. */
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

    /** The same for all entities of a page, which play has long since driven from the cache. The array is scratch space. */
    void prefetchWorld(Rows page, int[] entities) {
        int count = 0;
        for (int row = 0; row < page.capacity(); row++) {
            entities[count] = page.first + row;
            count += page.present[row] ? 1 : 0;
        }
        fetched += table.peek(entities, count);
    }

    /** Whether the staged row at this place of {@link #found} differs in content, and not only in which objects hold it. */
    public boolean differsInContent(int index) {
        return !Diff.isSame(row(found.getInt(index)), new Row(table, staged, index));
    }

    /** Copies the staged rows into its pages. */
    public void accept() {
        for (int i = 0; i < found.size(); ) {
            Rows page = page(pageOf(found.getInt(i)));
            int end = i + 1;
            while (end < found.size() && found.getInt(end) - page.first < PAGE) {
                end++;
            }
            page.ensureRow(found.getInt(end - 1) - page.first);
            for (; i < end; i++) {
                page.set(found.getInt(i) - page.first, staged, i);
            }
        }
    }

    /** Replaces a page that holds only numbers, unless the new one is the same. */
    void replaceIfDifferent(Rows page) {
        int index = pageOf(page.first);
        if (!Arrays.equals(placedPage(index).bits, page.bits)) {
            pages.set(index, page);
            sharedPages.clear(index);
        }
    }

    /** Returns a page for each {@link #PAGE} entities below {@code end}. None of them is written to again. */
    List<Rows> freeze(int end) {
        List<Rows> frozen = new ArrayList<>();
        for (int from = first; from < end; from += PAGE) {
            frozen.add(placedPage(frozen.size()));
        }
        sharedPages.set(0, frozen.size());
        return frozen;
    }

    /** Starts from a frozen image's pages, which it shares. It must have no pages yet. */
    void share(List<Rows> frozen) {
        pages.addAll(frozen);
        sharedPages.set(0, frozen.size());
    }

    /** Copies the rows in which the pages differ from its own, and marks them as dirty. */
    @SuppressWarnings("ReferenceEquality")
    void become(List<Rows> frozen) {
        for (int index = 0; index < Math.max(pages.size(), frozen.size()); index++) {
            Rows target = index < frozen.size() ? frozen.get(index) : none;
            Rows own = pageOrNone(index);
            for (int row = own == target ? -1 : Math.max(own.capacity(), target.capacity()) - 1; row >= 0; row--) {
                if (!own.same(row, target, row)) {
                    own = page(index);
                    own.set(row, target, row);
                    markDirty(first + index * PAGE + row);
                }
            }
        }
    }

    /** Heap bytes of all but its pages. */
    public long workingBytes() {
        return OWN_BYTES
                + none.bytes()
                + staged.bytes()
                + HeapSizes.ofList(found.elements().length)
                + (occupied == null ? 0 : occupied.bytes())
                + (valueCursor == null ? 0 : valueCursor.bytes());
    }

    /** Forgets the findings. */
    void clearFound() {
        staged.clearReferences(Math.min(staged.capacity(), found.size() + 1));
        found.clear();
    }

    /** Forgets the findings, and frees the memory of an unusually long list of them. */
    void unstage() {
        if (staged.capacity() > Math.max(PAGE / 4, 8 * found.size())) {
            dropStaging();
        } else {
            clearFound();
        }
    }

    public void dropStaging() {
        staged = new Rows(table, 0);
        found.clear();
        found.trim();
    }
}
