package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import org.jspecify.annotations.Nullable;

/** An edit that the mouse is in the middle of. Points are in the room. */
interface Sketch {
    /** Shows what letting go here would do, and returns that in words. */
    String preview(Canvas canvas, Point to);

    /** The edit whose effect on the machines' shots is shown during the drag, if there is one. */
    default Command.@Nullable Edit supposed(Point to) {
        return null;
    }

    /** Makes the edit. */
    void finish(Point to);

    /** Does whatever a click without a drag means. */
    default void click() {}
}
