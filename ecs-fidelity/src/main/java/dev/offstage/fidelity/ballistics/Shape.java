package dev.offstage.fidelity.ballistics;

import dev.offstage.OffstageException;
import dev.offstage.core.state.Immutable;
import dev.offstage.fidelity.motion.Body;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * An immutable figure in a room's coordinates. Every factory throws {@link OffstageException} for a negative size, or a
 * number that is not within ±1e9.
 */
@Immutable
public final class Shape {
    private static final int ELLIPSE_SIDES = 64;

    /** x and y of each corner. A circle has one. */
    final double[] points;

    final boolean closed;

    /** How far the figure reaches beyond its points: a circle's radius, otherwise 0. */
    final double rounding;

    private Shape(double[] points, boolean closed, double rounding) {
        for (double coordinate : points) {
            Numbers.finite("A shape's coordinate", coordinate);
        }
        this.points = points;
        this.closed = closed;
        this.rounding = rounding;
    }

    /** A rectangle whose lowest coordinates are (x, y). */
    public static Shape rectangle(double x, double y, double width, double height) {
        double right = x + Numbers.notNegative("A rectangle's width", width);
        double bottom = y + Numbers.notNegative("A rectangle's height", height);
        return polygon(x, y, right, y, right, bottom, x, bottom);
    }

    /** A true circle about (x, y). */
    public static Shape circle(double x, double y, double radius) {
        return new Shape(new double[] {x, y}, true, Numbers.notNegative("A circle's radius", radius));
    }

    /** The ellipse that fills a rectangle: a true circle if that is square, otherwise a polygon of 64 sides. */
    public static Shape ellipse(double x, double y, double width, double height) {
        double a = Numbers.notNegative("An ellipse's width", width) / 2;
        double b = Numbers.notNegative("An ellipse's height", height) / 2;
        if (a == b) {
            return circle(x + a, y + b, a);
        }
        return new Shape(ring(x + a, y + b, a, b), true, 0);
    }

    /** A filled polygon, convex or not, from x and y of three corners or more. */
    public static Shape polygon(double... points) {
        return new Shape(copy("polygon", points, 3), true, 0);
    }

    /** An open line of no thickness, from x and y of two points or more. */
    public static Shape polyline(double... points) {
        return new Shape(copy("polyline", points, 2), false, 0);
    }

    /** A filled polygon, convex or not, from three corners or more, such as another figure's {@link #outline}. */
    public static Shape polygon(List<? extends Vector2dc> corners) {
        return polygon(coordinates(corners));
    }

    /** An open line of no thickness, from two points or more. */
    public static Shape polyline(List<? extends Vector2dc> points) {
        return polyline(coordinates(points));
    }

    /** This figure turned about a point, from the x axis towards the y axis: clockwise where y is down. */
    public Shape rotated(double degrees, double aboutX, double aboutY) {
        if (Numbers.finite("A shape's rotation", degrees) == 0) {
            return this;
        }
        // JOML's own rotations change with its system properties.
        Body axis = new Body().aim(degrees, 1);
        double[] turned = new double[points.length];
        for (int i = 0; i < points.length; i += 2) {
            double x = points[i] - aboutX;
            double y = points[i + 1] - aboutY;
            turned[i] = aboutX + (x * axis.vx - y * axis.vy);
            turned[i + 1] = aboutY + (x * axis.vy + y * axis.vx);
        }
        return new Shape(turned, closed, rounding);
    }

    /** This figure moved. */
    public Shape translated(double dx, double dy) {
        double[] moved = new double[points.length];
        Arrays.setAll(moved, i -> points[i] + (i % 2 == 0 ? dx : dy));
        return new Shape(moved, closed, rounding);
    }

    /** Whether it has an inside: true for all but polylines. */
    public boolean isClosed() {
        return closed;
    }

    /** The corners in order, for drawing. For a circle it returns 64. */
    public List<Vector2dc> outline() {
        double[] corners = points.length == 2 ? ring(points[0], points[1], rounding, rounding) : points;
        List<Vector2dc> outline = new ArrayList<>();
        for (int i = 0; i < corners.length; i += 2) {
            outline.add(new Vector2d(corners[i], corners[i + 1]));
        }
        return List.copyOf(outline);
    }

    /** Whether a circle overlaps this figure. With a radius of 0, whether the point is in it. */
    public boolean overlaps(double x, double y, double radius) {
        if (encloses(x, y)) {
            return true;
        }
        double reach = radius + rounding;
        for (int side = 0, end = sidesEnd(); side < end; side += 2) {
            double along = Geometry.nearest(points, side, x, y);
            double dx = x - Geometry.pointOn(points, side, along, 0);
            double dy = y - Geometry.pointOn(points, side, along, 1);
            if (dx * dx + dy * dy <= reach * reach) {
                return true;
            }
        }
        return false;
    }

    /** Whether a point is inside, by the even-odd rule. */
    boolean encloses(double x, double y) {
        double[] p = points;
        if (!closed) {
            return false;
        }
        if (p.length == 2) {
            return (x - p[0]) * (x - p[0]) + (y - p[1]) * (y - p[1]) < rounding * rounding;
        }
        boolean inside = false;
        for (int a = p.length - 2, b = 0; b < p.length; a = b, b += 2) {
            if ((p[a + 1] > y) != (p[b + 1] > y) && x < p[a] + (y - p[a + 1]) / (p[b + 1] - p[a + 1]) * (p[b] - p[a])) {
                inside = !inside;
            }
        }
        return inside;
    }

    int sidesEnd() {
        return closed ? points.length : points.length - 2;
    }

    private static double[] ring(double x, double y, double a, double b) {
        double[] ring = new double[2 * ELLIPSE_SIDES];
        Body spoke = new Body();
        for (int i = 0; i < ELLIPSE_SIDES; i++) {
            // Half a side off the axes, so that a shot along an axis meets a side squarely.
            spoke.aim((i + 0.5) * 360 / ELLIPSE_SIDES, 1);
            ring[2 * i] = x + a * spoke.vx;
            ring[2 * i + 1] = y + b * spoke.vy;
        }
        return ring;
    }

    private static double[] coordinates(List<? extends Vector2dc> points) {
        return points.stream()
                .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()))
                .toArray();
    }

    private static double[] copy(String figure, double[] points, int least) {
        if (points.length % 2 != 0 || points.length < 2 * least) {
            throw new OffstageException("A " + figure + " needs x and y of at least " + least + " points, but got "
                    + points.length + " numbers.");
        }
        return points.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Shape shape
                        && closed == shape.closed
                        && Double.compare(rounding, shape.rounding) == 0
                        && Arrays.equals(points, shape.points));
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(points) + Double.hashCode(rounding) + (closed ? 1 : 0);
    }

    @Override
    public String toString() {
        return points.length == 2
                ? "circle" + Arrays.toString(points) + " of radius " + rounding
                : (closed ? "polygon" : "polyline") + Arrays.toString(points);
    }
}
