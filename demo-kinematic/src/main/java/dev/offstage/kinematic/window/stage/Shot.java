package dev.offstage.kinematic.window.stage;

import dev.offstage.fidelity.Prediction;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import org.jspecify.annotations.Nullable;

/** Where a machine's first product would go, as it is aimed now. */
record Shot(int machine, String product, Forecast forecast) {
    /** Null unless the fixture is a machine that makes something. */
    static @Nullable Shot of(Game game, int fixture, int seenFrom) {
        if (!(game.planOf(fixture).part() instanceof Part.Machine machine)
                || machine.recipe().outputs().isEmpty()) {
            return null;
        }
        String product = machine.recipe().outputs().get(0).resource();
        Prediction path = game.predict(fixture, machine.angle(), machine.speed(), product);
        return new Shot(fixture, product, Forecast.of(game, path, seenFrom));
    }

    void paint(Canvas canvas, double opacity) {
        forecast.paint(canvas, Ink.fade(Palette.of(product), opacity));
    }
}
