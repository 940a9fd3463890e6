package dev.offstage.fidelity.ballistics;

/**
 * A moving circle against a shape, in scalars: nothing is allocated and nothing rounds differently on another JVM.
 * A side is named by the index of its first x in the shape's points. A circle is one side of no length.
 */
final class Geometry {
    /** Later than any contact, whose time runs from 0 to 1. */
    static final double NEVER = 2;

    /** A move towards a side by less than this is a slide along it. */
    private static final double GRAZE = 1e-9;

    private Geometry() {}

    static boolean overlaps(Shape shape, double x, double y, double radius) {
        if (encloses(shape, x, y)) {
            return true;
        }
        double reach = radius + shape.rounding;
        for (int side = 0, end = sidesEnd(shape); side < end; side += 2) {
            double along = nearest(shape, side, x, y);
            double dx = x - pointOn(shape, side, along, 0);
            double dy = y - pointOn(shape, side, along, 1);
            if (dx * dx + dy * dy <= reach * reach) {
                return true;
            }
        }
        return false;
    }

    /** Whether a point is inside, by the even-odd rule. */
    static boolean encloses(Shape shape, double x, double y) {
        double[] p = shape.points;
        if (!shape.closed) {
            return false;
        }
        if (p.length == 2) {
            return (x - p[0]) * (x - p[0]) + (y - p[1]) * (y - p[1]) < shape.rounding * shape.rounding;
        }
        boolean inside = false;
        for (int a = p.length - 2, b = 0; b < p.length; a = b, b += 2) {
            if ((p[a + 1] > y) != (p[b + 1] > y) && x < p[a] + (y - p[a + 1]) / (p[b + 1] - p[a + 1]) * (p[b] - p[a])) {
                inside = !inside;
            }
        }
        return inside;
    }

    static int sidesEnd(Shape shape) {
        return shape.closed ? shape.points.length : shape.points.length - 2;
    }

    /** How far along a side, from 0 to 1, its nearest point to (x, y) lies. */
    static double nearest(Shape shape, int side, double x, double y) {
        double[] p = shape.points;
        int next = next(p, side);
        double ex = p[next] - p[side];
        double ey = p[next + 1] - p[side + 1];
        double along = (x - p[side]) * ex + (y - p[side + 1]) * ey;
        double length2 = ex * ex + ey * ey;
        if (along <= 0) {
            return 0;
        }
        return along >= length2 ? 1 : along / length2;
    }

    /** One coordinate (axis 0 is x, 1 is y) of a point on a side. */
    static double pointOn(Shape shape, int side, double along, int axis) {
        double[] p = shape.points;
        return p[side + axis] + along * (p[next(p, side) + axis] - p[side + axis]);
    }

    /**
     * The share of the move (dx, dy) after which a circle meets a side, or {@link #NEVER}. A circle that already
     * overlaps the side meets it at 0 if it moves further in.
     */
    static double sweep(Shape shape, int side, double x, double y, double dx, double dy, double radius) {
        double[] p = shape.points;
        double reach = radius + shape.rounding;
        int next = next(p, side);
        double ax = p[side] - x;
        double ay = p[side + 1] - y;
        double bx = p[next] - x;
        double by = p[next + 1] - y;
        if (apart(ax, bx, dx, reach) || apart(ay, by, dy, reach)) {
            return NEVER;
        }

        double along = nearest(shape, side, x, y);
        double toX = pointOn(shape, side, along, 0) - x;
        double toY = pointOn(shape, side, along, 1) - y;
        double distance2 = toX * toX + toY * toY;
        if (toX * dx + toY * dy <= GRAZE * reach) {
            return NEVER; // The distance to a segment, once it stops falling, never falls again.
        }
        if (distance2 <= reach * reach) {
            return 0;
        }

        double ex = bx - ax;
        double ey = by - ay;
        double length2 = ex * ex + ey * ey;
        double height = ax * ey - ay * ex; // This and the next two are scaled by the side's length.
        double closing = height < 0 ? dy * ex - dx * ey : dx * ey - dy * ex;
        double gap = Math.abs(height) - reach * Math.sqrt(length2);
        if (closing > 0 && gap <= closing) {
            double time = gap > 0 ? gap / closing : 0;
            double at = (time * dx - ax) * ex + (time * dy - ay) * ey;
            if (at >= 0 && at <= length2) {
                return time;
            }
        }
        return Math.min(sweepCorner(ax, ay, dx, dy, reach), sweepCorner(bx, by, dx, dy, reach));
    }

    private static boolean apart(double a, double b, double move, double reach) {
        double low = (move < 0 ? move : 0) - reach;
        double high = (move > 0 ? move : 0) + reach;
        return (a < low && b < low) || (a > high && b > high);
    }

    private static double sweepCorner(double toX, double toY, double dx, double dy, double reach) {
        double closing = toX * dx + toY * dy;
        double move2 = dx * dx + dy * dy;
        double miss = toX * dy - toY * dx;
        double depth = reach * reach * move2 - miss * miss;
        if (closing <= 0 || depth <= 0) {
            return NEVER;
        }
        double time = (closing - Math.sqrt(depth)) / move2;
        return time > 1 ? NEVER : Math.max(time, 0);
    }

    private static int next(double[] points, int side) {
        return side + 2 == points.length ? 0 : side + 2;
    }
}
