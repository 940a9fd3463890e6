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

/** Turning an object, by as much as the mouse has gone round its centre. */
record TurnSketch(Session session, ObjectName object, Shape shape, Point from) implements Sketch {
    static final double HANDLE_RADIUS = 7;

    private static final double STALK = 28;

    /** Where an object's handle is: over it, or under it at the top of a room. */
    static Point handle(Shape shape) {
        Box box = shape.bounds();
        return new Point(shape.centre().x(), box.y() > 2 * STALK ? box.y() - STALK : box.bottom() + STALK);
    }

    static void paintHandle(Canvas canvas, Point centre, Point handle) {
        canvas.line(centre, handle, 1, Ink.fade(Ink.ACCENT, 0.6));
        canvas.disc(handle.x(), handle.y(), HANDLE_RADIUS, Ink.ACCENT);
        canvas.arc(handle.x(), handle.y(), HANDLE_RADIUS / 2, -60, 280, 1.4, Ink.DESK);
    }

    @Override
    public String preview(Canvas canvas, Point to) {
        MoveSketch.ghost(canvas, Placing.turned(shape, degrees(to)));
        paintHandle(canvas, shape.centre(), to);
        return String.format(Locale.ROOT, "By %.1f°.", degrees(to));
    }

    @Override
    public Command.Edit supposed(Point to) {
        return new Command.Turn(object, degrees(to));
    }

    @Override
    public void finish(Point to) {
        session.apply(supposed(to));
    }

    private double degrees(Point to) {
        double turn = Outlines.angle(shape.centre(), to) - Outlines.angle(shape.centre(), from);
        return Math.rint(Math.IEEEremainder(turn, 360) * 10) / 10;
    }
}
