package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Sleeper;

/** How far a sleep has got. */
public record SleepSheet(Sleeper sleeper) {
    public void draw(Widgets ui, Box window) {
        Box inside = ui.sheet(window, 560, 190, "Sleeping an hour", "Wake", sleeper::wake);
        Canvas canvas = ui.canvas();
        canvas.text(
                "Every tick is played exactly, with nobody watching.",
                inside.x(),
                inside.y() + 10,
                Style.BODY.in(Ink.MUTED));
        ui.progress(new Box(inside.x(), inside.y() + 38, inside.width(), 14), sleeper.progress(), Ink.LIVE);
        canvas.text(sleeper.harvest(), inside.x(), inside.y() + 80, Style.BODY);
        canvas.text(
                Wording.clock((double) sleeper.ticksSlept()), inside.right(), inside.y() + 80, Style.STRONG.right());
    }
}
