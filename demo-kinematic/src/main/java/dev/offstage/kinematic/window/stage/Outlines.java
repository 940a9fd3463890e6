package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.view.Collider;
import java.util.List;

/** Plane geometry for picking and drawing. */
final class Outlines {
    private Outlines() {}

    static Point along(Point from, double degrees, double distance) {
        Point offset = Point.polar(degrees, distance);
        return from.plus(offset.x(), offset.y());
    }

    static double distance(Point a, Point b) {
        return Math.hypot(b.x() - a.x(), b.y() - a.y());
    }

    static double angle(Point from, Point to) {
        return Math.toDegrees(Math.atan2(to.y() - from.y(), to.x() - from.x()));
    }

    /** The distance to a fixture, which is 0 inside it. */
    static double distance(Collider shape, Point to) {
        List<Point> corners = shape.outline;
        if (shape.closed && contains(corners, to)) {
            return 0;
        }
        double least = Double.POSITIVE_INFINITY;
        for (int i = shape.closed ? 0 : 1; i < corners.size(); i++) {
            least = Math.min(least, distance(corners.get(Math.floorMod(i - 1, corners.size())), corners.get(i), to));
        }
        return least;
    }

    /** The distance from the segment between {@code a} and {@code b}. */
    static double distance(Point a, Point b, Point to) {
        double dx = b.x() - a.x();
        double dy = b.y() - a.y();
        double share = ((to.x() - a.x()) * dx + (to.y() - a.y()) * dy) / Math.max(1e-9, dx * dx + dy * dy);
        share = Math.max(0, Math.min(1, share));
        return distance(a.plus(dx * share, dy * share), to);
    }

    static boolean contains(List<Point> polygon, Point point) {
        boolean inside = false;
        Point a = polygon.get(polygon.size() - 1);
        for (Point b : polygon) {
            if ((a.y() > point.y()) != (b.y() > point.y())
                    && point.x() < a.x() + (point.y() - a.y()) / (b.y() - a.y()) * (b.x() - a.x())) {
                inside = !inside;
            }
            a = b;
        }
        return inside;
    }
}
