package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is still to be said about a portal or a door that has been drawn. A click answers it, in any room.
 *
 * @param room the name of the room that it was drawn in
 * @param ghost draws it there
 * @param from where the line to the mouse starts
 */
record Question(String text, String room, Consumer<Canvas> ghost, Point from, Consumer<Point> answer) {
    void paint(Canvas canvas, @Nullable String focus, @Nullable Point mouse) {
        if (room.equals(focus)) {
            ghost.accept(canvas);
        }
        if (mouse != null) {
            canvas.line(room.equals(focus) ? from : mouse, mouse, 1, Ink.fade(Ink.WHITE, 0.4));
            canvas.ring(mouse.x(), mouse.y(), 12, 1.5, Ink.fade(Ink.WHITE, 0.7));
        }
    }
}
