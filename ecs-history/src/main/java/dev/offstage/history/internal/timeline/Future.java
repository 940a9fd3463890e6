package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.input.InputLog.Waiting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ticks that have been cut off the end of the timeline and kept, for a redo or as a branch, with their undo points. */
final class Future {
    /**
     * What the game knows a branch by.
     *
     * @param withheld the commands that waited when it was left, and that the branch switched to had applied
     */
    record Label(long id, String name, List<Waiting> withheld) {
        Label(long id, String name) {
            this(id, name, List.of());
        }

        Label withholding(List<Waiting> commands) {
            return new Label(id, name, commands);
        }
    }

    final CopiedTicks copy;
    final long bytes;
    /** It holds this point, and so all before it. */
    final UndoPoints.@Nullable Point lastPoint;
    /** The futures that fork from its ticks. */
    final List<Future> children = new ArrayList<>(0);
    /** Null unless it is a branch of the game's. */
    @Nullable
    Label label;
    /** The point that was undone to leave it, for as long as that can be redone. */
    UndoPoints.@Nullable Point undone;
    /** Where a redo goes: to the end of that point's step, or if it has no known end, to where the undo was called. */
    long redoTick;
    /** The commands that waited at its end when it was left. */
    List<Waiting> waiting = List.of();

    /** Those that the undo left waiting. */
    List<Waiting> leftWaiting = List.of();
    /** Whether a step or a rollback that is under way will put it back if it fails. */
    boolean pinned;
    /** The one that has the tick before its first, or null if the line has or nothing has. */
    @Nullable
    Future parent;
    /** Whether the past that led to it is no longer kept, so that it can only take the place of the whole line. */
    boolean detached;
    /** Its place in the order of leaving. Passing through it on the way to another does not change that. */
    long leftAs;

    Future(CopiedTicks copy, UndoPoints.@Nullable Point lastPoint, @Nullable Label label) {
        this.copy = copy;
        this.lastPoint = lastPoint;
        this.label = label;
        bytes = copy.bytes();
    }

    /** Itself or its furthest ancestor. */
    Future root() {
        Future root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        return root;
    }
}
