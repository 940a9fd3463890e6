package dev.offstage.core.internal.image;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.table.Rows;
import java.util.Arrays;

/** Finds what a restore has to write by comparing two images, whose rows lie side by side, instead of the world's objects. */
@SuppressWarnings("ReferenceEquality")
final class ImageDifferences {
    private ImageDifferences() {}

    /**
     * Marks the target's rows as dirty where their numbers differ from the present's. A row that differs only in its objects
     * may hold equal ones, so it gets a change mark, and the restore compares it with the world.
     *
     * @param target follows change marks
     * @param present agrees with the world
     */
    static void markRowsToWrite(Image target, Image present) {
        for (TableImage rows : target.tableImages()) {
            DirtySet marks = rows.table.marks();
            if (marks != null) {
                TableImage others = present.tableImage(rows.table);
                for (int page = 0; page < Math.max(rows.pageCount(), others.pageCount()); page++) {
                    comparePage(rows, page, others.pageOrNone(page), marks);
                }
                rows.known = true;
            }
        }
    }

    private static void comparePage(TableImage rows, int page, Rows present, DirtySet marks) {
        Rows target = rows.pageOrNone(page);
        if (target == present || (target.refWidth == 0 && hasSameNumbers(target, present))) {
            return;
        }
        int first = rows.first + page * TableImage.PAGE;
        for (int row = Math.max(target.capacity(), present.capacity()) - 1; row >= 0; row--) {
            if (target.has(row) != present.has(row) || (target.has(row) && !hasSameNumbers(target, present, row))) {
                rows.markDirty(first + row);
            } else if (target.refWidth > 0 && target.has(row) && !target.same(row, present, row)) {
                marks.mark(first + row);
            }
        }
    }

    private static boolean hasSameNumbers(Rows left, Rows right) {
        return Arrays.equals(left.present, right.present) && Arrays.equals(left.bits, right.bits);
    }

    private static boolean hasSameNumbers(Rows left, Rows right, int row) {
        for (int at = row * left.bitWidth, end = at + left.bitWidth; at < end; at++) {
            if (left.bits[at] != right.bits[at]) {
                return false;
            }
        }
        return true;
    }
}
