package dev.offstage.history.internal.keyframe;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Detects a desync, by comparing the end of a resimulation with the keyframe that was recorded there. Objects count by their content, as in a digest. */
@SuppressWarnings("ReferenceEquality")
public final class DesyncCheck {
    private DesyncCheck() {}

    /** Refuses images that differ, and names a field. */
    static void refuse(Model model, FrozenImage recorded, FrozenImage again, long from, long to) {
        refuse(difference(model, recorded, again, false, DesyncCheck::suspicionOfMarks), from, to);
    }

    /** The same for a record that has only some of the rows. */
    static void refuseInPart(Model model, FrozenImage recorded, FrozenImage again, long from, long to) {
        refuse(difference(model, recorded, again, true, DesyncCheck::suspicionOfMarks), from, to);
    }

    private static void refuse(@Nullable String difference, long from, long to) {
        if (difference != null) {
            throw new OffstageException("Running the ticks from " + from + " to " + to + " again did not give"
                    + " what was recorded, so they cannot be shown: " + difference
                    + ". They depend on something that is neither logical state nor input. Find it with an Audit"
                    + " or a SyncTest, or use history without runAgain().");
        }
    }

    /** Describes a field that differs, or returns null. The ids come last, because a field says more. */
    public static @Nullable String difference(Model model, FrozenImage recorded, FrozenImage again) {
        return difference(model, recorded, again, false, table -> "");
    }

    private static @Nullable String difference(
            Model model, FrozenImage recorded, FrozenImage again, boolean inPart, Function<Table, String> remark) {
        List<Table> tables = new ArrayList<>(again.tables());
        tables.removeIf(table -> !table.isInDigest());
        tables.sort((a, b) -> Boolean.compare(isBookkeeping(a, model), isBookkeeping(b, model)));
        for (Table table : tables) {
            List<Rows> before = recorded.pages(table);
            List<Rows> after = again.pages(table);
            for (int page = 0; page < after.size(); page++) {
                Rows left = page < before.size() ? before.get(page) : new Rows(table, 0);
                Rows right = after.get(page);
                boolean untrackedThen = !table.isByEntity() && !left.has(0);
                int row = untrackedThen ? -1 : Diff.nextRow(table, left, right, 0);
                while (inPart && row >= 0 && !left.has(row)) {
                    row = Diff.nextRow(table, left, right, row + 1);
                }
                if (row >= 0) {
                    return describe(table, left, right, row) + remark.apply(table);
                }
            }
        }
        return null;
    }

    /** A write between ticks that has no mark is in no run, and so looks just like a desync. */
    private static String suspicionOfMarks(Table table) {
        if (!(table instanceof ComponentTable) || table.marking() == Table.Marking.PRESENCE) {
            return "";
        }
        String write = table.marking() == Table.Marking.ACCESS
                ? "to a component that was kept instead of got from its mapper, which markOnAccess() forbids,"
                : "without a change mark";
        return " (a write " + write + " has this effect too, and checkMarks(true) finds it)";
    }

    private static boolean isBookkeeping(Table table, Model model) {
        return table == model.ids()
                || (table instanceof TrackedTable tracked && tracked.role().isOffstages());
    }

    private static String describe(Table table, Rows left, Rows right, int row) {
        String whose = !table.isByEntity() ? "" : " of entity " + (right.first + row);
        List<String> fields = new ArrayList<>();
        Diff.fields(
                new Row(table, left, row),
                new Row(table, right, row),
                (field, was, is) -> fields.add(table.label() + (field.isEmpty() ? "" : "." + field) + whose + " was "
                        + was + " at the end, and is now " + is));
        return fields.isEmpty() ? table.label() + whose + " differs at the end" : fields.get(0);
    }
}
