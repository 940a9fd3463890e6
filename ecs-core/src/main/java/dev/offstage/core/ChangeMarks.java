package dev.offstage.core;

import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.state.Marked;
import dev.offstage.core.state.Shared;

/**
 * Reports writes to one {@link Marked} component type. Get it once, from {@link Simulation#marks}. Use it on the
 * world's thread. A write without a mark is not recorded: {@link Core.Builder#checkMarks} finds those.
 */
@Shared
public final class ChangeMarks {
    private final DirtySet marks;

    ChangeMarks(DirtySet marks) {
        this.marks = marks;
    }

    /** Says that the entity's component has changed, or will in this tick. Does nothing without history. */
    public void mark(int entity) {
        marks.mark(entity);
    }
}
