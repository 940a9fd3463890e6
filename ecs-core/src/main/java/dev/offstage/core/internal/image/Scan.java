package dev.offstage.core.internal.image;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.Table.Marking;
import dev.offstage.core.internal.table.TrackedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows in which the world differs from an image. Records, restores, keyframes, saves, digests and the search for
 * edits all go through it.
 *
 * <p>It works a page at a time, in two steps. The <em>suspects</em> are the rows that are marked, or that a quick comparison
 * cannot prove unchanged. Each of those is then read, and staged if it differs.
 */
final class Scan {
    /** What is done with each page's suspects. */
    private enum Goal {
        /** Keep the differences staged. */
        STAGE,
        /** Take them into the image. */
        ACCEPT,
        /** Mark their rows as dirty, and those that cannot even be read. */
        DIRTY,
        /** The same, but not where only the identity of equal objects differs. */
        DIRTY_IN_CONTENT
    }

    private final Image image;

    /** Whether to pass over free ids, and entities that are deleted but not yet purged. */
    private final boolean livingOnly;

    private final IntArrayList marked = new IntArrayList();
    private final IntArrayList suspects = new IntArrayList();
    private final long[] candidates = new long[OccupiedRows.WORDS];
    private Goal goal = Goal.STAGE;
    private @Nullable Consumer<TableImage> beforeAccept;

    Scan(Image image, boolean livingOnly) {
        this.image = image;
        this.livingOnly = livingOnly;
    }

    /** Leaves the table's differences staged. */
    void stage(TableImage rows) {
        run(rows, Search.UNMARKED, Goal.STAGE);
    }

    /** Brings the rows up to date. The action sees each page's differences while they are staged. */
    void update(TableImage rows, Consumer<TableImage> action) {
        beforeAccept = action;
        try {
            run(rows, Search.UNMARKED, Goal.ACCEPT);
        } finally {
            beforeAccept = null;
        }
    }

    /** Brings the rows up to date. */
    void update(TableImage rows, Search search) {
        if (search == Search.EVERYTHING && rows.table.isByEntity()) {
            overwrite(rows);
            return;
        } else if (search == Search.EVERYTHING && rows.valueCursor != null) {
            rows.valueCursor.markAll();
        }
        run(rows, search, Goal.ACCEPT);
    }

    /** Looks at every id, and stages nothing: between two saves most rows change, and nobody asks which. */
    private void overwrite(TableImage rows) {
        rows.clearFound();
        int[] entities = new int[TableImage.PAGE];
        for (int from = rows.first, end = image.end(); from < end; from += TableImage.PAGE) {
            int to = Math.min(end, from + TableImage.PAGE);
            if (rows.table instanceof LongTable numbers) {
                rows.replaceIfDifferent(numbers.readPage(from, to, entities));
            } else {
                Rows page = rows.placedPage(rows.pageOf(from));
                rows.prefetchWorld(page, entities);
                suspects.clear();
                rows.table.findSuspects(page, from, to, suspects);
                overwriteSuspects(rows);
            }
        }
    }

    /** The page stays shared with earlier frozen images unless one of its suspects really differs. */
    private void overwriteSuspects(TableImage rows) {
        int next = 0;
        while (next < suspects.size() && rows.found.isEmpty()) {
            read(rows, suspects.getInt(next++));
        }
        if (!rows.found.isEmpty()) {
            rows.accept();
            int last = suspects.getInt(suspects.size() - 1);
            Rows page = rows.page(rows.pageOf(last));
            page.ensureRow(last - page.first);
            for (; next < suspects.size(); next++) {
                int entity = suspects.getInt(next);
                if (rows.table.has(entity)) {
                    rows.table.read(entity, page, entity - page.first);
                } else {
                    page.clear(entity - page.first);
                }
            }
        }
        rows.clearFound();
    }

    /** Brings the rows of some entities up to date, which are in ascending order. */
    void update(TableImage rows, IntArrayList entities, int from, int to) {
        goal = Goal.STAGE;
        rows.clearFound();
        suspects.clear();
        suspects.addElements(0, entities.elements(), from, to - from);
        rows.prefetchWorld(suspects);
        visitSuspects(rows);
        rows.accept();
        rows.clearFound();
    }

    /** Marks the rows that differ as dirty. The row of a table that has only one stays staged if it could be read. */
    void findDirty(TableImage rows, Search search, boolean byContent) {
        if (search != Search.NONE || !rows.table.isByEntity()) {
            run(rows, search, byContent ? Goal.DIRTY_IN_CONTENT : Goal.DIRTY);
            return;
        }
        for (int entity = rows.first, end = image.end(); entity < end; entity++) {
            if (rows.table.has(entity)) {
                rows.markDirty(entity);
            }
        }
    }

    private void run(TableImage rows, Search search, Goal wanted) {
        goal = wanted;
        rows.clearFound();
        if (image.watched != null && rows.table.isByEntity()) {
            image.watched.listSuspects(rows, suspects);
            visitSuspects(rows);
            return;
        } else if (image.watched != null && rows == image.queue()) {
            return;
        }
        DirtySet.Cursor cursor = rows.cursor;
        if (cursor == null || (!rows.known && search != Search.MARKED)) {
            int end = rows.table.endRow(image.end());
            for (int from = rows.first; from < end; from += TableImage.PAGE) {
                compare(rows, from, Math.min(end, from + TableImage.PAGE));
            }
            return;
        }
        cursor.list(image.block, marked);
        if (search != Search.MARKED
                && rows.table instanceof ComponentTable table
                && table.marking() == Marking.PRESENCE) {
            visitOccupied(rows, table);
        } else if (rows.table instanceof ComponentTable table && table.marking() == Marking.ACCESS) {
            visitAccessed(rows, table);
        } else {
            visitMarked(rows);
        }
        if (marked.elements().length > Math.max(TableImage.PAGE, 8 * marked.size())) {
            marked.trim();
        }
    }

    private void compare(TableImage rows, int from, int to) {
        suspects.clear();
        rows.table.findSuspects(rows.placedPage(rows.pageOf(from)), from, to, suspects);
        if (rows.table instanceof LongTable && rows.staged.bitWidth > 1) {
            rows.prefetchWorld(suspects); // it has not read them yet
        }
        visitSuspects(rows);
    }

    /** Clears a table's marks, after noting the rows that they may have added. */
    void clearMarks(TableImage rows, DirtySet.Cursor cursor) {
        if (rows.occupied != null) {
            cursor.list(image.block, marked);
            rows.occupied.addAll(marked, rows.first);
        }
        cursor.clear();
    }

    /** Compares the rows that exist, and those that the marks say may have been added. */
    private void visitOccupied(TableImage rows, ComponentTable table) {
        OccupiedRows occupied = rows.occupied != null ? rows.occupied : new OccupiedRows(rows, table, image.end());
        rows.occupied = occupied;
        occupied.addAll(marked, rows.first);
        for (int index = 0; index < occupied.pageCount(); index++) {
            long[] words = occupied.page(index);
            if (words != null) {
                suspects.clear();
                table.findSuspects(rows.placedPage(index), words, suspects);
                visitSuspects(rows);
            }
        }
    }

    /** Most components that the game has got from a mapper were only read, so these are compared before they are staged. */
    private void visitAccessed(TableImage rows, ComponentTable table) {
        if (marked.size() < TableImage.PAGE) { // more than that would not stay in the cache
            rows.prefetch(marked, 0, marked.size());
            rows.prefetchWorld(marked);
        }
        for (int i = 0; i < marked.size(); ) {
            Rows page = rows.placedPage(rows.pageOf(marked.getInt(i)));
            Arrays.fill(candidates, 0);
            for (; i < marked.size() && marked.getInt(i) - page.first < TableImage.PAGE; i++) {
                int row = marked.getInt(i) - page.first;
                candidates[row / Long.SIZE] |= 1L << row;
            }
            suspects.clear();
            table.findSuspects(page, candidates, suspects);
            visitSuspects(rows);
        }
    }

    private void visitMarked(TableImage rows) {
        for (int from = 0, to; from < marked.size(); from = to) {
            to = Math.min(marked.size(), from + TableImage.PAGE);
            suspects.clear();
            suspects.addElements(0, marked.elements(), from, to - from);
            rows.prefetch(marked, from, to);
            rows.prefetchWorld(suspects);
            visitSuspects(rows);
        }
    }

    private void visitSuspects(TableImage rows) {
        if (goal == Goal.DIRTY || goal == Goal.DIRTY_IN_CONTENT) {
            for (int i = 0; i < suspects.size(); i++) {
                markIfDifferent(rows, suspects.getInt(i));
            }
            return;
        }
        if (rows.staged.refWidth == 0 && rows.table.isByEntity()) {
            stageNumbers(rows);
        } else {
            for (int i = 0; i < suspects.size(); i++) {
                stage(rows, suspects.getInt(i));
            }
        }
        if (goal == Goal.ACCEPT && !rows.found.isEmpty()) {
            if (beforeAccept != null) {
                beforeAccept.accept(rows);
            }
            rows.accept();
            rows.clearFound();
        }
    }

    /** Stages the suspects of a table without references. In a world where everything moves, this is the hot loop. */
    private void stageNumbers(TableImage rows) {
        Links links = image.model.tracking().links();
        Rows staged = rows.staged;
        int first = rows.found.size();
        staged.ensureRow(first + suspects.size() - 1);
        rows.table.readNumbers(suspects, staged, first);
        Rows page = staged;
        for (int i = 0, pageFirst = 0, pageEnd = 0; i < suspects.size(); i++) {
            int entity = suspects.getInt(i);
            if (entity >= pageEnd) {
                page = rows.pageOrNone(rows.pageOf(entity));
                pageFirst = entity - rows.rowOf(entity);
                pageEnd = pageFirst + TableImage.PAGE;
            }
            if (isHidden(entity)) {
                staged.clear(first + i);
            }
            if (!staged.sameColumns(first + i, page, entity - pageFirst)) {
                if (rows.found.size() < first + i) {
                    staged.set(rows.found.size(), staged, first + i);
                }
                rows.found.add(entity);
                if (links != null) {
                    links.suspect(entity);
                }
            }
        }
    }

    private void markIfDifferent(TableImage rows, int entity) {
        rows.found.clear();
        try {
            stage(rows, entity);
            if (!rows.found.isEmpty() && (goal == Goal.DIRTY || rows.differsInContent(0))) {
                rows.markDirty(entity);
            }
        } catch (OffstageException unreadable) {
            rows.found.clear();
            rows.markDirty(entity);
        }
    }

    private void stage(TableImage rows, int entity) {
        Links links = image.model.tracking().links();
        if (image.followsMarks && rows.table instanceof TrackedTable tracked) {
            if (rows.valueCursor == null) {
                rows.valueCursor = tracked.openCursor();
            }
            if (image.records && rows.known && links != null && tracked.role() == TrackedTable.Role.LINKS) {
                links.amongSuspects(() -> read(rows, entity));
                return;
            }
        }
        if (read(rows, entity) && links != null && entity != Table.NO_ENTITY) {
            links.suspect(entity);
        }
    }

    /** Reads the entity from the world, stages it if it differs, and says whether it did. */
    private boolean read(TableImage rows, int entity) {
        Rows page = rows.pageOrNone(rows.pageOf(entity));
        Rows staged = rows.staged;
        int row = rows.rowOf(entity);
        int at = rows.found.size();
        staged.ensureRow(at);
        if (isPresent(rows, entity)) {
            staged.setReferences(at, page, row);
            if (rows.table instanceof TrackedTable tracked) {
                tracked.read(staged, at, rows.valueCursor);
            } else {
                rows.table.read(entity, staged, at);
            }
        } else {
            staged.clear(at);
        }
        return !staged.same(at, page, row) && rows.found.add(entity);
    }

    private boolean isPresent(TableImage rows, int entity) {
        return rows.table.has(entity) && (entity == Table.NO_ENTITY || !isHidden(entity));
    }

    private boolean isHidden(int entity) {
        return (livingOnly && !image.entities.isAlive(entity))
                || (image.watched != null && !image.watched.sees(entity));
    }
}
