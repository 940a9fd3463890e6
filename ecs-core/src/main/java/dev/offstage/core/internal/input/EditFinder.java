package dev.offstage.core.internal.input;

import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.world.Entities;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds what the game writes between ticks. Where every write is marked, a mark is an edit. The other tables are compared
 * with a copy. A tick's end is noted before Artemis purges, so an entity that is gone and not parked is no edit.
 */
@SuppressWarnings("ReferenceEquality")
public final class EditFinder {
    /** For each id of each table: two readers' change marks, in sets that grow by doubling. */
    private static final long MARK_BITS = 4;

    private final IdAllocator allocator;
    private final Image copy;
    private final boolean undeclaredToo;
    private final Consumer<TableImage> weighing = this::weigh;
    private final IntArrayList listed = new IntArrayList();

    /** The entities that the edit has created or deleted. */
    private final IntSortedSet newOrGone = new IntRBTreeSet();

    private long copyBytes;

    public EditFinder(Entities entities, StateEngine engine) {
        this(entities, engine.imageForEdits(), true);
    }

    private EditFinder(Entities entities, Image copy, boolean undeclaredToo) {
        this.copy = copy;
        this.undeclaredToo = undeclaredToo;
        allocator = entities.allocator();
    }

    /** One that passes over undeclared state, and works beside history's own. */
    public static EditFinder ofDeclaredState(Entities entities, StateEngine engine) {
        return new EditFinder(entities, engine.imageFollowingMarks(), false);
    }

    /** Whether {@link #find} finds a change to declared state. */
    public boolean findsAny() {
        return !find().isEmpty(false);
    }

    /** Stops following change marks. */
    public void close() {
        copy.ignoreMarks();
    }

    /** Takes the world as it is for unedited. */
    public void reset() {
        List<TableImage> tables = copy.beginScan();
        for (int i = 0; i < tables.size(); i++) {
            if (isCompared(tables.get(i))) {
                copy.update(tables.get(i), weighing);
            }
        }
        copy.finish();
    }

    /** Returns what has changed since, in the settled world. That is then taken for unedited again. */
    public EditedRows find() {
        List<TableImage> tables = copy.beginScan();
        findNewOrGone();
        EditedRows edit = new EditedRows();
        Consumer<TableImage> noting = rows -> addFound(rows, edit);
        for (int i = 0; i < tables.size(); i++) {
            TableImage rows = tables.get(i);
            if (isCompared(rows)) {
                copy.update(rows, noting);
            } else if (rows.table.isByEntity()) {
                addMarked(rows, edit);
            } else if (rows == copy.queue() && !newOrGone.isEmpty()) {
                edit.add(rows.table, rows.first, Table.NO_ENTITY, read(rows.table, Table.NO_ENTITY), null);
            }
        }
        copy.finish();
        return edit;
    }

    /** Refuses a write that has broken the promise of marks on access. Call it straight after {@link #find}. */
    public void checkAccessMarks() {
        copy.checkAccessMarks();
    }

    /** The free-id queue changes with the purge, and the clock with ticks alone. */
    private boolean isCompared(TableImage rows) {
        return rows.table.marking() != Table.Marking.WRITES
                && rows != copy.queue()
                && !(rows.table instanceof TrackedTable tracked
                        && (tracked.role() == TrackedTable.Role.CLOCK || !(undeclaredToo || tracked.isInDigest())));
    }

    private void findNewOrGone() {
        newOrGone.clear();
        copy.listMarked(copy.ids(), listed);
        for (int i = 0; i < listed.size(); i++) {
            long slot = allocator.slot(listed.getInt(i));
            if (slot > 0 || slot == IdAllocator.PARKED) {
                newOrGone.add(listed.getInt(i));
            }
        }
    }

    private boolean isEdited(int entity) {
        return entity == Table.NO_ENTITY || allocator.isOwned(entity) || newOrGone.contains(entity);
    }

    private void addMarked(TableImage rows, EditedRows edit) {
        boolean ids = rows == copy.ids();
        if (ids && newOrGone.isEmpty()) {
            return;
        }
        copy.listMarked(rows, listed);
        if (!newOrGone.isEmpty()) {
            listed.addAll(newOrGone);
            listed.unstableSort(null);
        }
        for (int i = 0; i < listed.size(); i++) {
            int entity = listed.getInt(i);
            if ((i == 0 || entity != listed.getInt(i - 1)) && (ids || isEdited(entity))) {
                edit.add(rows.table, rows.first, entity, read(rows.table, entity), null);
            }
        }
    }

    private Rows read(Table table, int entity) {
        Rows row = new Rows(table, 0);
        row.ensureRow(0);
        if (table.has(entity)) {
            table.read(entity, row, 0);
        }
        return row;
    }

    private void addFound(TableImage rows, EditedRows edit) {
        for (int i = 0; i < rows.found.size(); i++) {
            int entity = rows.found.getInt(i);
            if (isEdited(entity)) {
                Rows after = new Row(rows.table, rows.staged, i).copy().rows();
                Rows before = newOrGone.contains(entity) ? null : rows.page(rows.pageOf(entity));
                edit.add(rows.table, rows.first, entity, after, before);
            }
        }
        weigh(rows);
    }

    /** Counts the heap that the staged rows are about to add to the copy. */
    private void weigh(TableImage rows) {
        for (int i = 0; i < rows.found.size(); i++) {
            Rows page = rows.page(rows.pageOf(rows.found.getInt(i)));
            int row = rows.rowOf(rows.found.getInt(i));
            copyBytes += page.bytesWithRow(row) - page.bytes() + rows.staged.graphBytes(i) - page.graphBytes(row);
            page.ensureRow(row);
        }
    }

    public long bytes() {
        long bytes = copyBytes;
        List<TableImage> tables = copy.tableImages();
        for (int i = 0; i < tables.size(); i++) {
            bytes += MARK_BITS * allocator.end() / Byte.SIZE + tables.get(i).workingBytes();
        }
        return bytes;
    }
}
