package dev.offstage.kinematic.window.stage;

import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Prediction;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import java.util.List;
import java.util.Locale;

/**
 * Where a launch would go, as a dotted line and in words. It holds no entity but rooms, so it outlasts an edit that was
 * only supposed.
 *
 * @param outcome such as "hits a wall in quarry"
 */
record Forecast(Prediction prediction, int room, String outcome) {
    /** As seen from a room. */
    static Forecast of(Game game, Prediction prediction, int room) {
        String fate = switch (prediction.kind()) {
            case SENSOR -> {
                String name = game.planOf(prediction.recipient()).name();
                yield "reaches " + (name.isEmpty() ? "a machine" : name);
            }
            case DESTROYED -> "hits a wall";
            case LOST -> "leaves the world";
            case RESTED -> "comes to rest";
            default -> "is still flying";
        };
        String place = prediction.room() == room ? "" : " in " + game.rooms().name(prediction.room());
        return new Forecast(prediction, room, fate + place);
    }

    void paint(Canvas canvas, int colour) {
        for (List<Prediction.Point> stroke : prediction.strokes()) {
            for (int i = 0; i < stroke.size() && stroke.get(0).room() == room; i += 2) {
                canvas.disc(stroke.get(i).x(), stroke.get(i).y(), 1.7, colour);
            }
        }
        if (prediction.room() == room) {
            Point end = new Point(prediction.body().x, prediction.body().y);
            if (prediction.kind() == Arrival.Kind.SENSOR) {
                canvas.ring(end.x(), end.y(), 8, 2, Ink.LIVE);
            } else {
                canvas.line(end.plus(-5, -5), end.plus(5, 5), 2, Ink.ERROR);
                canvas.line(end.plus(-5, 5), end.plus(5, -5), 2, Ink.ERROR);
            }
        }
    }

    boolean touchesRoom() {
        return prediction.strokes().stream().anyMatch(stroke -> stroke.get(0).room() == room);
    }

    String describe() {
        return String.format(Locale.ROOT, "%s after %.1f s", outcome, prediction.ticks() / 60.0);
    }
}
