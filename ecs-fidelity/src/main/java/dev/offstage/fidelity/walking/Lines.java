package dev.offstage.fidelity.walking;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** Straight lines: where they enter a circle, and which tiles they cross. Plain arithmetic, so the same on every JVM. */
final class Lines {
    private Lines() {}

    static boolean same(Vector2dc a, Vector2dc b) {
        return a.x() == b.x() && a.y() == b.y();
    }

    static boolean isWithin(Vector2dc a, Vector2dc b, double distance) {
        return (a.x() - b.x()) * (a.x() - b.x()) + (a.y() - b.y()) * (a.y() - b.y()) <= distance * distance;
    }

    /** Returns the corners of a way to {@code centre}, up to and with the first point that is within the radius of it. */
    static List<Vector2dc> cutAtCircle(
            Vector2dc from, List<? extends Vector2dc> corners, Vector2dc centre, double radius) {
        double inner = radius * (1 - 1e-9); // so that rounding leaves the end inside
        List<Vector2dc> kept = new ArrayList<>();
        Vector2dc last = from;
        for (int i = 0; i <= corners.size(); i++) {
            Vector2dc next = i < corners.size() ? corners.get(i) : centre;
            double x = last.x() - centre.x();
            double y = last.y() - centre.y();
            double dx = next.x() - last.x();
            double dy = next.y() - last.y();
            double squared = dx * dx + dy * dy;
            double aside = x * dy - y * dx;
            double entry = (-(x * dx + y * dy) - Math.sqrt(inner * inner * squared - aside * aside)) / squared;
            if (entry >= 0 && entry <= 1) { // NaN for a line that misses the circle
                kept.add(new Vector2d(last.x() + dx * entry, last.y() + dy * entry));
                return kept;
            }
            kept.add(next);
            last = next;
        }
        return kept;
    }

    /**
     * Whether a line crosses a wall, or grazes the corner of one. Its ends are in tiles, with {@code x <= toX}. The tiles
     * that they lie in do not count, and there are no walls outside the grid.
     */
    static boolean crossesWall(byte[] costs, int columns, double x, double y, double toX, double toY) {
        int rows = costs.length / columns;
        for (int column = (int) Math.max(0, x); column < columns && column <= toX; column++) {
            boolean enters = column > x;
            boolean leaves = column + 1 < toX;
            double left = enters ? y + (toY - y) * (column - x) / (toX - x) : y;
            double right = leaves ? y + (toY - y) * (column + 1 - x) / (toX - x) : toY;
            double top = Math.min(left, right);
            boolean grazes = y != toY && (left < right ? enters && column < toX : leaves);
            double first = grazes ? Math.ceil(top) - 1 : Math.floor(top);
            for (int row = (int) Math.max(0, first); row < rows && row <= Math.max(left, right); row++) {
                if (costs[row * columns + column] == 0 && !isIn(x, y, column, row) && !isIn(toX, toY, column, row)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isIn(double x, double y, int column, int row) {
        return Math.floor(x) == column && Math.floor(y) == row;
    }
}
