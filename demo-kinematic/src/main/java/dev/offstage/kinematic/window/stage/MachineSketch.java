package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import java.util.List;
import java.util.function.Consumer;

/** Marking out a new machine, which is built once it has a recipe. */
record MachineSketch(Point from, Consumer<Box> build) implements Sketch {
    private static final double USUAL_SIDE = 56;
    private static final double LEAST_SIDE = 16;

    /** What a click at a point builds. */
    static Box usual(Point centre) {
        return new Box(centre.x(), centre.y(), 0, 0).grown(USUAL_SIDE / 2);
    }

    static void ghost(Canvas canvas, Box box) {
        canvas.rounded(box, 9, Ink.fade(Ink.ACCENT, 0.12));
        canvas.frame(box, 9, 1.5, Ink.fade(Ink.ACCENT, 0.8));
    }

    @Override
    public String preview(Canvas canvas, Point to) {
        ghost(canvas, box(to));
        return "Let go to choose its recipe. Esc cancels.";
    }

    @Override
    public void finish(Point to) {
        build.accept(box(to));
    }

    @Override
    public void click() {
        build.accept(usual(from));
    }

    private Box box(Point to) {
        Box box = Box.around(List.of(from, to));
        return new Box(box.x(), box.y(), Math.max(LEAST_SIDE, box.width()), Math.max(LEAST_SIDE, box.height()));
    }
}
