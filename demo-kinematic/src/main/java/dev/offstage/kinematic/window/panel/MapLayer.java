package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a map shows over its rooms. */
public interface MapLayer {
    /**
     * Draws over the rooms that are in view.
     *
     * @param mouse null unless it is over the map
     */
    void paint(Canvas canvas, View view, List<Integer> rooms, @Nullable Point mouse);

    /** The line over the map, given the name of the room under the mouse, which may be empty. */
    String note(String room);

    /** Says whether a press of the mouse meant something in this layer, and not the room under it. */
    default boolean press() {
        return false;
    }

    /** A point of the world that the map should keep in view, or null. */
    default @Nullable Point subject() {
        return null;
    }
}
