package dev.offstage.core.internal.table;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.SparseIds;

/**
 * Turns the game's use of one mapper into change marks. A component that was handed out may be written for as long as the
 * game may keep it, which is until a tick ends. So it is marked afresh for every scan until then, and once more at that end.
 */
final class AccessMarks {
    /** The entities whose component was handed out since the last tick ended. */
    final SparseIds accessed = new SparseIds();

    /** Those whose component can be reached without its mapper. They are marked for every scan. */
    final SparseIds pinned = new SparseIds();

    private final DirtySet marks;

    AccessMarks(DirtySet marks) {
        this.marks = marks;
    }

    /** Call before each scan. */
    void publish() {
        marks.markAll(accessed);
        marks.markAll(pinned);
    }

    void endTick() {
        marks.markAll(accessed);
        accessed.clear();
    }
}
