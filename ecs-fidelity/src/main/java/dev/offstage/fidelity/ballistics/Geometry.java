package dev.offstage.fidelity.ballistics;

/**
 * A moving circle against a shape, in scalars: nothing is allocated and nothing rounds differently on another JVM.
 * A side is named by the index of its first x in the shape's points, {@code p}. A circle is one side of no length.
 */
final class Geometry {
    /** Later than any contact, whose time runs from 0 to 1. */
    static final double NEVER = 2;

    /** A move towards a side by less than this is a slide along it. */
    private static final double GRAZE = 1e-9;

    private Geometry() {}

    /** How far along a side, from 0 to 1, its nearest point to (x, y) lies. */
    static double nearest(double[] p, int side, double x, double y) {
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
    static double pointOn(double[] p, int side, double along, int axis) {
        return p[side + axis] + along * (p[next(p, side) + axis] - p[side + axis]);
    }

    /**
     * The share of the move (dx, dy) after which a circle meets a side, or {@link #NEVER}. A circle that already
     * overlaps the side meets it at 0 if it moves further in. The reach is its radius plus the shape's rounding.
     */
    static double sweep(double[] p, int side, double x, double y, double dx, double dy, double reach) {
        int next = next(p, side);
        double ax = p[side] - x;
        double ay = p[side + 1] - y;
        double bx = p[next] - x;
        double by = p[next + 1] - y;
        if (apart(ax, bx, dx, reach) || apart(ay, by, dy, reach)) {
            return NEVER;
        }

        double along = nearest(p, side, x, y);
        double toX = pointOn(p, side, along, 0) - x;
        double toY = pointOn(p, side, along, 1) - y;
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
