package dev.offstage.fidelity.internal.paths;

import dev.offstage.OffstageException;
import org.joml.Vector2dc;

/** The range of places and distances: small enough that rounding stays far below a step. */
public final class Points {
    public static final double MAX = 1e9;

    private Points() {}

    /** Returns the point, or refuses it. */
    public static Vector2dc checked(Vector2dc point) {
        if (!isInRange(point)) {
            throw new OffstageException("A point needs numbers within ±1e9, not " + point.x() + ", " + point.y() + ".");
        }
        return point;
    }

    static boolean isInRange(Vector2dc point) {
        return Math.abs(point.x()) <= MAX && Math.abs(point.y()) <= MAX;
    }
}
