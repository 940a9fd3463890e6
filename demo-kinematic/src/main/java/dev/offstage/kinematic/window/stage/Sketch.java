package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;

/** An edit that the mouse is in the middle of. Points are in the room. */
interface Sketch {
    /** Shows what letting go here would do, and returns that in words. */
    String preview(Canvas canvas, Point to);

    /** Makes the edit. */
    void finish(Point to);

    /** Does whatever a click without a drag means. */
    default void click() {}
}
