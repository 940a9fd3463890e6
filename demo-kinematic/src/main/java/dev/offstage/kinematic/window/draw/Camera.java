package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import java.util.function.Consumer;

/** A view that the wheel zooms and a drag moves. It never shows less than it could, nor strays off its content. */
public final class Camera {
    private static final double ZOOM_PER_NOTCH = 1.3;

    /** How far the mouse must move before a click becomes a drag. */
    private static final double SLOP = 5;

    private Box content = new Box(0, 0, 1, 1);
    private Box frame = content;
    private Point centre = content.centre();
    private double closest = 1;
    private double zoom;

    /** Says what there is to see, where it is shown, and the greatest zoom. Call it on each frame. */
    public void frame(Box content, Box frame, double closest) {
        this.content = content;
        this.frame = frame;
        this.closest = closest;
    }

    public void lookAt(Point centre) {
        this.centre = centre;
    }

    /** Moves no further than it must to have a point in the middle half of the frame. */
    public void keepInView(Point point) {
        Box seen = view().inner(frame);
        centre = new Point(
                keepInside(seen.centre().x(), point.x(), seen.width() / 2),
                keepInside(seen.centre().y(), point.y(), seen.height() / 2));
    }

    /** With 0, all of the content shows, also when the frame changes size. */
    public void zoomTo(double zoom) {
        this.zoom = zoom;
    }

    /** Zooms evenly from all of the content, at 0, to the greatest zoom, at 1. */
    public void zoomBetween(double share) {
        zoom = whole() * Math.pow(closest / whole(), share);
    }

    public View view() {
        double within = Math.max(whole(), Math.min(zoom, closest));
        Point middle = new Point(
                keepInside(centre.x(), content.centre().x(), content.width() - frame.width() / within),
                keepInside(centre.y(), content.centre().y(), content.height() - frame.height() / within));
        return View.centring(middle, frame, within);
    }

    /** Zooms so that what is under the mouse stays there. */
    public void scroll(Point mouse, double notches) {
        View before = view();
        double wanted = Math.min(closest, before.zoom() * Math.pow(ZOOM_PER_NOTCH, -notches));
        zoom = wanted > whole() ? wanted : 0;
        centre = before.inner(mouse)
                .plus((frame.centre().x() - mouse.x()) / wanted, (frame.centre().y() - mouse.y()) / wanted);
    }

    /** Moves the view with the mouse. If that stays put, {@code click} gets the point of the content. */
    public Gesture pan(Point start, Consumer<Point> click) {
        View grabbed = view();
        return new Gesture() {
            private boolean moved;

            @Override
            public void drag(Point to) {
                moved |= Math.hypot(to.x() - start.x(), to.y() - start.y()) > SLOP;
                if (moved) {
                    centre = grabbed.inner(frame.centre().plus(start.x() - to.x(), start.y() - to.y()));
                }
            }

            @Override
            public void release(Point at) {
                if (!moved) {
                    click.accept(grabbed.inner(at));
                }
            }
        };
    }

    private double whole() {
        return View.fitting(content, frame).zoom();
    }

    private static double keepInside(double value, double middle, double slack) {
        double reach = Math.max(0, slack / 2);
        return Math.max(middle - reach, Math.min(middle + reach, value));
    }
}
