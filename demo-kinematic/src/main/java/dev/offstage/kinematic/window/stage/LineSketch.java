package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.play.Session;

/** Building a mirror or a wall. */
record LineSketch(Session session, boolean mirror, Point from) implements Sketch {
    @Override
    public String preview(Canvas canvas, Point to) {
        canvas.line(from, to, mirror ? 3 : 5, Ink.fade(mirror ? Palette.MIRROR : Ink.MUTED, 0.7));
        return "Let go to build it. Esc cancels.";
    }

    @Override
    public void finish(Point to) {
        session.apply(new Command.PlaceLine(session.game().rooms().name(session.room()), mirror, from, to));
    }

    @Override
    public void click() {
        session.notices().tell("Hold the button and drag from one end to the other");
    }
}
