package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Point;

/** What follows a press of the mouse button. It ends with {@link #release} or {@link #cancel}, by default alike. */
public interface Gesture {
    Gesture NONE = new Gesture() {};

    default void drag(Point to) {}

    default void release(Point at) {
        cancel();
    }

    default void cancel() {}
}
