package dev.offstage.fidelity.internal.paths;

import dev.offstage.OffstageException;
import org.joml.Vector2dc;

/** The limits on coordinates and distances, which keep rounding errors far below a step. */
public final class Points {
    public static final double MAX = 1e9;

    /** A factor that keeps a straight distance below the effort of any way, however the two were rounded. */
    static final double CAUTION = 1 - 1e-9;

    private Points() {}

    /** Returns the point, or refuses it. */
    public static Vector2dc checked(Vector2dc point) {
        if (!isInRange(point)) {
            throw new OffstageException("A point needs numbers within ±1e9, not " + point.x() + ", " + point.y() + ".");
        }
        return point;
    }

    /** Returns the radius or distance, or refuses it. */
    public static double checkedDistance(String what, double distance) {
        if (!(distance >= 0 && distance <= MAX)) {
            throw new OffstageException("A " + what + " must be from 0 to 1e9, not " + distance + ".");
        }
        return distance + 0.0;
    }

    static double distance(double x, double y, double toX, double toY) {
        return Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y));
    }

    static boolean isInRange(Vector2dc point) {
        return Math.abs(point.x()) <= MAX && Math.abs(point.y()) <= MAX;
    }
}
