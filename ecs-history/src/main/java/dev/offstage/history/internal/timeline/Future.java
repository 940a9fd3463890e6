package dev.offstage.history.internal.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An end of the timeline that has been set aside, with its undo points. */
public final class Future {
    /** What the game knows a branch by. */
    public record Label(long id, String name) {}

    final CopiedTicks stretch;
    final List<Point> points;

    /** Null unless it is a branch of the game's: it is kept for redo, or for the sake of its children. */
    @Nullable
    Label label;

    /** The point that was undone to leave it, for as long as that can be redone. */
    @Nullable
    Point undone;

    /** The one that has the tick before its first, or null if the timeline has. */
    @Nullable
    Future parent;

    /** Its place in the order of leaving. Passing through it on the way to another does not change that. */
    long leftAs;

    Future(CopiedTicks stretch, List<Point> points, @Nullable Label label) {
        this.stretch = stretch;
        this.points = points;
        this.label = label;
    }

    public @Nullable Label label() {
        return label;
    }

    /** The first tick on which it may differ from the timeline. */
    public long fork() {
        return root().stretch.first();
    }

    public long newest() {
        return stretch.last();
    }

    boolean needsAnyLargerThan(long bytes) {
        return stretch.bytes() > bytes || (parent != null && parent.needsAnyLargerThan(bytes));
    }

    /** Itself or the ancestor that forks from the timeline. */
    Future root() {
        Future root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        return root;
    }
}
