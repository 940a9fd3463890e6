package dev.offstage.kinematic.window.stage;

import dev.offstage.fidelity.Prediction;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.play.Session;
import java.util.Locale;

/** Aiming a machine or flicking a resource: the drag gives the direction, and its length the speed. */
record Throw(Session session, int entity, Point from, String resource) implements Sketch {
    /** In px/s for each pixel of the drag. */
    private static final double SPEED_PER_PIXEL = 4;

    @Override
    public String preview(Canvas canvas, Point to) {
        Forecast forecast = Forecast.of(session.game(), predict(to), session.room());
        canvas.line(from, to, 1.2, Ink.fade(Ink.WHITE, 0.35));
        canvas.arrowhead(to, angle(to), 6, Ink.WHITE);
        forecast.paint(canvas, Ink.WHITE);
        return String.format(Locale.ROOT, "%.1f° at %.0f px/s: %s", angle(to), speed(to), forecast.describe());
    }

    @Override
    public void finish(Point to) {
        Game game = session.game();
        if (game.flights().isFlying(entity)) {
            Body body = game.flights().body(entity, new Body());
            String room = game.rooms().name(session.room());
            Point near = new Point(Math.rint(body.x * 10) / 10, Math.rint(body.y * 10) / 10);
            session.apply(new Command.Flick(room, near, angle(to), speed(to)));
        } else {
            session.apply(new Command.Aim(ObjectName.of(game.idOf(entity)), angle(to), speed(to)));
        }
    }

    private Prediction predict(Point to) {
        Game game = session.game();
        if (!game.flights().isFlying(entity)) {
            return game.predict(entity, angle(to), speed(to), resource);
        }
        Point velocity = Point.polar(angle(to), speed(to));
        Body body = game.flights().body(entity, new Body()).velocity(velocity.x(), velocity.y());
        return game.flights().predict(session.room(), body, Resource.LIFETIME_TICKS, this::takes);
    }

    private boolean takes(int recipient) {
        return session.game().planOf(recipient).part() instanceof Part.Machine machine
                && machine.recipe().inputs().stream()
                        .anyMatch(term -> term.resource().equals(resource));
    }

    private double angle(Point to) {
        return Math.rint(Outlines.angle(from, to) * 10) / 10;
    }

    private double speed(Point to) {
        return Math.rint(Outlines.distance(from, to) * SPEED_PER_PIXEL);
    }
}
