package dev.offstage.kinematic.window.stage;

import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Prediction;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Look;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws resources. A trail is the path of the same body thrown backwards, so it needs no memory of earlier frames, and
 * is already there on entering a room or after a jump in time.
 *
 * @param origins the places where flights begin, at which a trail is cut
 */
record ResourcePainter(Canvas canvas, Flights flights, int room, List<Point> origins) {
    private static final int TRAIL_TICKS = 12;
    private static final double AT_ORIGIN = 5;

    void trail(Body body, int colour) {
        Body reversed =
                new Body().at(body.x, body.y).velocity(-body.vx, -body.vy).radius(body.radius);
        Prediction past = flights.predict(room, reversed, TRAIL_TICKS, recipient -> false);
        List<Point> trail = new ArrayList<>();
        for (Prediction.Point step : past.strokes().get(0)) {
            Point point = new Point(step.x(), step.y());
            if (!trail.isEmpty() && passesOrigin(trail.get(trail.size() - 1), point)) {
                break;
            }
            trail.add(point);
        }
        canvas.tail(trail, 1.4 * body.radius, Ink.fade(colour, 0.42));
    }

    void body(Body body, Look look) {
        canvas.glow(body.x, body.y, 3.5 * body.radius, Ink.fade(look.colour(), 0.3));
        look.paint(canvas, body.x, body.y, 1.15 * body.radius);
    }

    private boolean passesOrigin(Point from, Point to) {
        for (Point origin : origins) {
            if (Math.abs(origin.x() - from.x()) <= Math.abs(to.x() - from.x()) + AT_ORIGIN
                    && Outlines.distance(from, to, origin) < AT_ORIGIN) {
                return true;
            }
        }
        return false;
    }
}
