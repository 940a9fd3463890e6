package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.play.Notices;
import java.util.function.Consumer;
import java.util.function.Function;

/** Drawing a mirror, a wall or a door. Both functions are given the line's far end. */
record LineSketch(Notices notices, Point from, int colour, Function<Point, Command.Edit> suppose, Consumer<Point> build)
        implements Sketch {
    @Override
    public String preview(Canvas canvas, Point to) {
        canvas.line(from, to, 4, Ink.fade(colour, 0.75));
        return "Let go to build it. Esc cancels.";
    }

    @Override
    public Command.Edit supposed(Point to) {
        return suppose.apply(to);
    }

    @Override
    public void finish(Point to) {
        build.accept(to);
    }

    @Override
    public void click() {
        notices.tell("Hold the button and drag from one end to the other");
    }
}
