package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Marking out a machine, a fan or a portal.
 *
 * @param usualSide of what a click builds
 * @param suppose gives the edit that a box stands for, or null if more has to be said first
 */
record BoxSketch(
        Point from, double usualSide, int colour, Function<Box, Command.@Nullable Edit> suppose, Consumer<Box> build)
        implements Sketch {
    private static final double LEAST_SIDE = 16;

    static void ghost(Canvas canvas, Box box, int colour) {
        canvas.rounded(box, 9, Ink.fade(colour, 0.12));
        canvas.frame(box, 9, 1.5, Ink.fade(colour, 0.8));
    }

    /** What a click builds. */
    Box usual() {
        return new Box(from.x(), from.y(), 0, 0).grown(usualSide / 2);
    }

    @Override
    public String preview(Canvas canvas, Point to) {
        ghost(canvas, box(to), colour);
        return "Let go when it has the right size. Esc cancels.";
    }

    @Override
    public Command.@Nullable Edit supposed(Point to) {
        return suppose.apply(box(to));
    }

    @Override
    public void finish(Point to) {
        build.accept(box(to));
    }

    @Override
    public void click() {
        build.accept(usual());
    }

    private Box box(Point to) {
        Box box = Box.around(List.of(from, to));
        return new Box(box.x(), box.y(), Math.max(LEAST_SIDE, box.width()), Math.max(LEAST_SIDE, box.height()));
    }
}
