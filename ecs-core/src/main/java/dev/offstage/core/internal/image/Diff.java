package dev.offstage.core.internal.image;

import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Compares rows, and says in which fields they differ. Objects count by their content, as in a digest, so that two runs of the same ticks
 * agree although each made its own objects.
 */
public final class Diff {
    private Diff() {}

    /** Whether two rows of one table hold the same state. Either may be absent. */
    public static boolean isSame(Row left, Row right) {
        if (left.rows().same(left.index(), right.rows(), right.index())) {
            return true;
        }
        // Zero would be taken for nobody, and -1 is a common way to say so.
        return isPresent(left) && isPresent(right) && left.hash(id -> id + 2L) == right.hash(id -> id + 2L);
    }

    /** Returns the first row from this one on in which two pages differ, or -1. */
    @SuppressWarnings("ReferenceEquality")
    public static int nextRow(Table table, Rows left, Rows right, int from) {
        for (int row = from; left != right && row < Math.max(left.capacity(), right.capacity()); row++) {
            if (!left.same(row, right, row) && !isSame(new Row(table, left, row), new Row(table, right, row))) {
                return row;
            }
        }
        return -1;
    }

    /** Reports each field in which two rows differ. A row that is null or absent differs from any other as a whole. */
    public static void fields(@Nullable Row left, @Nullable Row right, Row.Differences out) {
        fields(left, null, right, null, out);
    }

    /** The same for rows of two worlds, in which entities are compared by the stable ids that each world gives them. */
    public static void fields(
            @Nullable Row left,
            @Nullable IntToLongFunction leftIds,
            @Nullable Row right,
            @Nullable IntToLongFunction rightIds,
            Row.Differences out) {
        Row.compare(describe(left, leftIds), describe(right, rightIds), out);
    }

    /** Names the first field in which two rows differ, as in {@code Health.points}. */
    static String firstField(Row left, Row right) {
        List<String> fields = new ArrayList<>();
        fields(left, right, (field, was, is) -> fields.add(field));
        return left.table().label() + (fields.isEmpty() || fields.get(0).isEmpty() ? "" : "." + fields.get(0));
    }

    /**
     * Describes a field in which the end of a second run differs from the record, or returns null. The ids come last, because a field says more.
     *
     * @param inPart whether the record has only some of the rows
     * @param remark what to add about the table that differs
     */
    public static @Nullable String firstOfRuns(
            Model model, FrozenImage recorded, FrozenImage again, boolean inPart, Function<Table, String> remark) {
        List<Table> tables = new ArrayList<>(again.tables());
        tables.removeIf(table -> !table.isInDigest());
        tables.sort(Comparator.comparing(table -> isBookkeeping(table, model)));
        for (Table table : tables) {
            for (int page = 0; page < again.pages(table).size(); page++) {
                Rows left = recorded.page(table, page);
                Rows right = again.page(table, page);
                boolean untrackedThen = !table.isByEntity() && !left.has(0);
                int row = untrackedThen ? -1 : nextRow(table, left, right, 0);
                while (inPart && row >= 0 && !left.has(row)) {
                    row = nextRow(table, left, right, row + 1);
                }
                if (row >= 0) {
                    return describeRuns(table, left, right, row) + remark.apply(table);
                }
            }
        }
        return null;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isBookkeeping(Table table, Model model) {
        return table == model.ids()
                || (table instanceof TrackedTable tracked && tracked.role().isOffstages());
    }

    private static String describeRuns(Table table, Rows left, Rows right, int row) {
        String whose = !table.isByEntity() ? "" : " of entity " + (right.first + row);
        List<String> found = new ArrayList<>();
        fields(
                new Row(table, left, row),
                new Row(table, right, row),
                (field, was, is) -> found.add(table.label() + (field.isEmpty() ? "" : "." + field) + whose + " was "
                        + was + " at the end, and is now " + is));
        return found.isEmpty() ? table.label() + whose + " differs at the end" : found.get(0);
    }

    private static @Nullable Map<String, String> describe(@Nullable Row row, @Nullable IntToLongFunction stableIds) {
        return row != null && isPresent(row) ? row.describe(stableIds) : null;
    }

    private static boolean isPresent(Row row) {
        return row.rows().has(row.index());
    }
}
