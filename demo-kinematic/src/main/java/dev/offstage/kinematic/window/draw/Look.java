package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Point;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a kind of resource is drawn.
 *
 * @param variant tells it from others of a like colour: a shape, and once those run out, a number beside it
 */
public record Look(int colour, int variant) {
    private static final int SHAPES = 7;

    /** Draws it with about the area of a disc of this radius. */
    public void paint(Canvas canvas, double x, double y, double radius) {
        Point centre = new Point(x, y);
        switch (variant % SHAPES) {
            case 0 -> canvas.disc(x, y, radius, colour);
            case 1 -> canvas.polygon(star(centre, 3, 1.55 * radius, 0.775 * radius, -90), colour);
            case 2 -> canvas.polygon(star(centre, 2, 1.35 * radius, 1.35 * radius, 45), colour);
            case 3 -> canvas.ring(x, y, radius, 0.5 * radius, colour);
            case 4 -> canvas.polygon(star(centre, 4, 1.9 * radius, 0.6 * radius, 0), colour);
            case 5 -> canvas.line(centre.plus(-1.6 * radius, 0), centre.plus(1.6 * radius, 0), 0.9 * radius, colour);
            default -> canvas.polygon(star(centre, 2, 1.8 * radius, 0.8 * radius, 90), colour);
        }
        if (variant >= SHAPES) {
            Style tag = Style.STRONG.sized(2.2 * radius).in(colour);
            canvas.text(Integer.toString(variant / SHAPES), x + 1.2 * radius, y - 1.4 * radius, tag);
        }
    }

    private static List<Point> star(Point centre, int tips, double outer, double inner, double degrees) {
        return IntStream.range(0, 2 * tips)
                .mapToObj(i -> Point.polar(degrees + 180.0 * i / tips, i % 2 == 0 ? outer : inner))
                .map(corner -> corner.plus(centre.x(), centre.y()))
                .toList();
    }
}
