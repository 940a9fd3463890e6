package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.view.Collider;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import java.util.List;

/** Draws what stands in a room, other than machines. Whatever moves is a function of {@code time}, in ticks. */
record FixturePainter(Canvas canvas, Box floor, double time) {
    private static final Style CAPTION = Style.NOTE.sized(10).centred();
    private static final int MOST_GUSTS = 60;

    void wall(Collider shape) {
        if (shape.closed) {
            canvas.polygon(shape.outline, Ink.mix(Palette.BACKGROUND, Palette.WALL, 0.5));
            canvas.stroke(shape.outline, true, 1.2, Palette.WALL);
        } else {
            bar(shape.outline, 5, Ink.mix(Palette.WALL, Ink.WHITE, 0.15));
        }
    }

    void mirror(Collider shape) {
        canvas.stroke(shape.outline, shape.closed, 7, Ink.fade(Palette.MIRROR, 0.08));
        if (shape.closed) {
            canvas.polygon(shape.outline, Ink.mix(Palette.BACKGROUND, Palette.MIRROR, 0.28));
            canvas.stroke(shape.outline, true, 1.4, Palette.MIRROR);
        } else {
            bar(shape.outline, 3, Palette.MIRROR);
        }
    }

    void door(Collider shape, boolean open) {
        for (Collider solid : shape.solids()) {
            if (solid.closed) {
                canvas.polygon(solid.outline, Ink.fade(Palette.DOOR, open ? 0.06 : 0.55));
            }
            canvas.stroke(solid.outline, solid.closed, solid.closed ? 1.4 : 4, Ink.fade(Palette.DOOR, open ? 0.3 : 1));
        }
        caption(open ? "door, open" : "door, shut", Box.around(shape.outline), Palette.DOOR);
    }

    void fan(Collider shape, Part.Fan fan) {
        boolean blowing = fan.blowsOn((long) Math.ceil(time));
        canvas.polygon(shape.outline, Ink.fade(Palette.FAN, blowing ? 0.07 : 0.02));
        canvas.stroke(shape.outline, true, 1, Ink.fade(Palette.FAN, blowing ? 0.35 : 0.15));
        Box box = Box.around(shape.outline);
        double angle = fan.force() < 0 ? fan.angle() + 180 : fan.angle();
        Point wind = Point.polar(angle, 1);
        int gusts = (int) Math.min(MOST_GUSTS, 4 + box.width() * box.height() / 1000);
        for (int i = 0; i < gusts; i++) {
            // Irrational strides spread the gusts evenly without a pattern that shows.
            double life = blowing ? fraction(time / 36 + i * 0.4142) : 0.5;
            Point at = new Point(
                            box.x() + box.width() * fraction(0.5 + i * 0.7549),
                            box.y() + box.height() * fraction(0.5 + i * 0.5698))
                    .plus(wind.x() * 60 * (life - 0.5), wind.y() * 60 * (life - 0.5));
            if (Outlines.contains(shape.outline, at)) {
                List<Point> chevron =
                        List.of(Outlines.along(at, angle + 135, 6), at, Outlines.along(at, angle - 135, 6));
                double strength = blowing ? 0.75 * Math.sin(Math.PI * life) : 0.15;
                canvas.stroke(chevron, false, 1.4, Ink.fade(Palette.FAN, strength));
            }
        }
    }

    void portal(Collider shape, Point centre, String label) {
        Box box = Box.around(shape.outline);
        double radius = Math.min(box.width(), box.height()) / 2;
        canvas.glow(centre.x(), centre.y(), radius * 2, Ink.fade(Palette.PORTAL, 0.35));
        for (Collider solid : shape.solids()) {
            canvas.polygon(solid.outline, Ink.mix(Ink.DESK, Palette.PORTAL, 0.1));
            canvas.stroke(solid.outline, true, 1.8, Palette.PORTAL);
        }
        for (int ring = 1; ring <= 3; ring++) {
            for (int half = 0; half < 360; half += 180) {
                double from = (time * (7 - 1.5 * ring) + 50 * ring + half) % 360;
                int colour = Ink.fade(Palette.PORTAL, 1 - 0.2 * ring);
                canvas.arc(centre.x(), centre.y(), radius * ring / 4, from, 105, 1.5, colour);
            }
        }
        caption(label, box, Palette.PORTAL);
    }

    /** Where a portal comes out. */
    void exit(Point centre) {
        canvas.glow(centre.x(), centre.y(), 26, Ink.fade(Palette.PORTAL, 0.25));
        for (int dash = 0; dash < 360; dash += 60) {
            canvas.arc(centre.x(), centre.y(), 12, (dash - time) % 360, 36, 1.5, Ink.fade(Palette.PORTAL, 0.8));
        }
    }

    private void caption(String text, Box above, int colour) {
        Style style = CAPTION.in(Ink.fade(colour, 0.85));
        String shown = canvas.fit(text, 120, style);
        double reach = canvas.width(shown, style) / 2 + 4;
        double x = Math.max(reach, Math.min(above.centre().x(), floor.width() - reach));
        canvas.text(shown, x, above.y() < 20 ? above.bottom() + 10 : above.y() - 10, style);
    }

    private void bar(List<Point> points, double width, int colour) {
        canvas.stroke(points, false, width, colour);
        for (Point end : List.of(points.get(0), points.get(points.size() - 1))) {
            canvas.disc(end.x(), end.y(), width / 2, colour);
        }
    }

    private static double fraction(double value) {
        return value - Math.floor(value);
    }
}
