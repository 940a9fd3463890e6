package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Placing;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.play.Session;
import java.util.Locale;

/** Moving an object, by as much as the mouse has moved. Its centre stays in the room, where it can be found again. */
record MoveSketch(Session session, ObjectName object, Shape shape, Point from, Box floor) implements Sketch {
    static void ghost(Canvas canvas, Shape shape) {
        canvas.stroke(shape.outline(), shape.kind() != Shape.Kind.POLYLINE, 2, Ink.ACCENT);
        canvas.ring(shape.centre().x(), shape.centre().y(), 3, 1.5, Ink.ACCENT);
    }

    @Override
    public String preview(Canvas canvas, Point to) {
        ghost(canvas, Placing.movedTo(shape, centre(to)));
        return String.format(
                Locale.ROOT, "To %.0f, %.0f.", centre(to).x(), centre(to).y());
    }

    @Override
    public Command.Edit supposed(Point to) {
        return new Command.Move(object, centre(to));
    }

    @Override
    public void finish(Point to) {
        session.apply(supposed(to));
    }

    private Point centre(Point to) {
        Point moved = shape.centre().plus(to.x() - from.x(), to.y() - from.y());
        return new Point(
                Math.rint(Math.max(0, Math.min(floor.width(), moved.x()))),
                Math.rint(Math.max(0, Math.min(floor.height(), moved.y()))));
    }
}
