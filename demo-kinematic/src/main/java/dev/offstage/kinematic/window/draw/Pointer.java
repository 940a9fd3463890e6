package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The mouse. Whatever is drawn says what a press on it does, and the last thing drawn at a place gets the press. */
public final class Pointer {
    private record Target(Box box, Function<Point, Gesture> press, DoubleConsumer scroll) {}

    private List<Target> targets = new ArrayList<>();
    private List<Target> drawn = List.of();
    private Point at = new Point(-1, -1);
    private @Nullable Gesture gesture;
    private boolean secondary;

    /** Makes the targets of the frame that was just drawn the ones that the mouse meets. */
    public void endFrame() {
        drawn = targets;
        targets = new ArrayList<>();
    }

    /** Calls off any drag, and lets the mouse meet nothing until the next frame. */
    public void forgetTargets() {
        cancel();
        drawn = List.of();
    }

    public void onPress(Box box, Function<Point, Gesture> press) {
        onPress(box, press, notches -> {});
    }

    public void onPress(Box box, Function<Point, Gesture> press, DoubleConsumer scroll) {
        targets.add(new Target(box, press, scroll));
    }

    public void onClick(Box box, Runnable action) {
        onPress(box, unused -> {
            action.run();
            return Gesture.NONE;
        });
    }

    public Point at() {
        return at;
    }

    /** Whether the last press was of the right button. */
    public boolean isSecondary() {
        return secondary;
    }

    /** Whether a press now would go to the target with this box. */
    public boolean hovers(Box box) {
        Target top = top();
        return (gesture == null || gesture == Gesture.NONE) && top != null && top.box.equals(box);
    }

    /** Whether the mouse is in a box, and not in the middle of a drag. */
    public boolean restsIn(Box box) {
        return gesture == null && box.contains(at.x(), at.y());
    }

    public void move(Point to) {
        at = to;
        if (gesture != null) {
            gesture.drag(to);
        }
    }

    /** A press during a drag calls the drag off. */
    public void press(boolean secondary) {
        Target top = top();
        if (!cancel() && top != null) {
            this.secondary = secondary;
            gesture = top.press.apply(at);
        }
    }

    public void release() {
        Gesture ended = gesture;
        gesture = null;
        if (ended != null) {
            ended.release(at);
        }
    }

    /** Calls off the drag, and says whether there was one. */
    public boolean cancel() {
        Gesture ended = gesture;
        gesture = null;
        if (ended != null) {
            ended.cancel();
        }
        return ended != null;
    }

    public void scroll(double notches) {
        Target top = top();
        if (top != null) {
            top.scroll.accept(notches);
        }
    }

    private @Nullable Target top() {
        for (int i = drawn.size() - 1; i >= 0; i--) {
            if (drawn.get(i).box.contains(at.x(), at.y())) {
                return drawn.get(i);
            }
        }
        return null;
    }
}
