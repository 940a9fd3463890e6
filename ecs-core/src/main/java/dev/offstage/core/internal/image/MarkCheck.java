package dev.offstage.core.internal.image;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.Table.Marking;
import dev.offstage.core.internal.table.TrackedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/** Checks the game's promises about change marks, by comparing rows that a scan has passed over. */
final class MarkCheck {
    /** How many ids {@link #checkSlice} looks at. It takes a few microseconds. */
    private static final int SLICE = 256;

    private final Image image;
    private final IntArrayList suspects = new IntArrayList();

    // Where the next slice begins: the table's place in the image, and the row.
    private int nextTable;
    private int nextRow;

    MarkCheck(Image image) {
        this.image = image;
    }

    /** Checks all of a table that has just been scanned. */
    void checkAll(TableImage rows) {
        if (rows.table instanceof TrackedTable tracked && rows.valueCursor != null) {
            tracked.checkMarks(rows.found.isEmpty() ? rows.pageOrNone(0) : rows.staged, 0);
        } else if (rows.known && rows.cursor != null && rows.table.marking() != Marking.PRESENCE) {
            for (int from = rows.first, end = image.end(); from < end; from += TableImage.PAGE) {
                check(rows, from, Math.min(end, from + TableImage.PAGE));
            }
        }
    }

    /** Checks the next few rows of the tables that are marked on access. They have just been scanned. */
    void checkSlice() {
        List<TableImage> all = image.tableImages();
        int left = SLICE;
        for (int tablesLeft = all.size(); left > 0 && tablesLeft >= 0; ) {
            TableImage rows = all.get(nextTable);
            int index = nextRow / TableImage.PAGE;
            if (rows.table.marking() != Marking.ACCESS || index >= rows.pageCount()) {
                nextTable = (nextTable + 1) % all.size();
                nextRow = 0;
                tablesLeft--;
                continue;
            }
            int pageEnd = index * TableImage.PAGE + rows.pageOrNone(index).capacity();
            int from = nextRow;
            int to = Math.min(pageEnd, from + left);
            nextRow = to < pageEnd ? to : (index + 1) * TableImage.PAGE;
            if (to > from) {
                left -= to - from;
                check(rows, rows.first + from, rows.first + to);
            }
        }
    }

    private void check(TableImage rows, int from, int to) {
        Table table = rows.table;
        suspects.clear();
        table.findSuspects(rows.placedPage(rows.pageOf(from)), from, to, suspects);
        for (int i = 0; i < suspects.size(); i++) {
            int entity = suspects.getInt(i);
            if (Arrays.binarySearch(rows.found.elements(), 0, rows.found.size(), entity) >= 0) {
                continue;
            }
            Row recorded = rows.row(entity);
            Rows live = new Rows(table, 0);
            live.set(0, recorded.rows(), recorded.index());
            if (table.has(entity)) {
                table.read(entity, live, 0);
            } else {
                live.clear(0);
            }
            Row now = new Row(table, live, 0);
            if (!Diff.isSame(recorded, now)) {
                throw refusal(table, entity, Diff.firstField(recorded, now));
            }
        }
    }

    private static OffstageException refusal(Table table, int entity, String field) {
        if (table instanceof ComponentTable components && table.marking() == Marking.ACCESS) {
            components.pin(entity); // so that a game which carries on has the write recorded from now on
            return new OffstageException(field + " of entity " + entity + " changed, but the game did not get that"
                    + " component from its mapper, as markOnAccess() requires. Get it in every tick that writes it,"
                    + " instead of keeping it or an object inside it. Or keep the component itself in a field of a system,"
                    + " or remove markOnAccess().");
        }
        return new OffstageException(table.label() + " of entity " + entity + " changed without a change mark, in "
                + field + ". Call mark(entity) wherever it is written, or remove @Marked from it.");
    }
}
