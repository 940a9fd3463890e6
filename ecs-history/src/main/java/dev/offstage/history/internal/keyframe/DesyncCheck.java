package dev.offstage.history.internal.keyframe;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import org.jspecify.annotations.Nullable;

/** Detects a desync, by comparing the end of a resimulation with the keyframe that was recorded there. Objects count by their content, as in a digest. */
final class DesyncCheck {
    private DesyncCheck() {}

    /** Refuses images that differ, and names a field. */
    static void refuse(Model model, FrozenImage recorded, FrozenImage again, long from, long to) {
        refuse(Diff.firstOfRuns(model, recorded, again, false, DesyncCheck::suspicionOfMarks), from, to);
    }

    /** The same for a record that has only some of the rows. */
    static void refuseInPart(Model model, FrozenImage recorded, FrozenImage again, long from, long to) {
        refuse(Diff.firstOfRuns(model, recorded, again, true, DesyncCheck::suspicionOfMarks), from, to);
    }

    private static void refuse(@Nullable String difference, long from, long to) {
        if (difference != null) {
            throw new OffstageException("Running the ticks from " + from + " to " + to + " again did not give"
                    + " what was recorded, so they cannot be shown: " + difference
                    + ". They depend on something that is neither logical state nor input. Find it with an Audit"
                    + " or a SyncTest, or use history without runAgain().");
        }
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
}
