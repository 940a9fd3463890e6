package dev.offstage.fidelity.ballistics;

import dev.offstage.fidelity.motion.Body;
import org.jspecify.annotations.Nullable;

/** A room's four edges. Each axis of a room runs from 0 up to, but not including, its size. */
final class Edges {
    /** A body that has just come in is no further than this from its edge. */
    private static final double NEAR = 2 * Sweep.MARGIN;

    private Edges() {}

    /** The share of a move after which a coordinate leaves the room, or {@link Geometry#NEVER}. */
    static double exit(double from, double move, double size) {
        double to = from + move;
        if (from < 0 || from >= size) {
            return 0;
        }
        if (to >= 0 && to < size) {
            return Geometry.NEVER;
        }
        return Math.min(1, ((move < 0 ? 0 : size) - from) / move);
    }

    /** Puts a coordinate at the edge clearly outside, so that it is inside the next room despite rounding. */
    static double beyond(double coordinate, double size) {
        return coordinate < size / 2 ? Math.min(coordinate, -Sweep.MARGIN) : Math.max(coordinate, size + Sweep.MARGIN);
    }

    /**
     * Bounces a body that has just come in back out, if a mirror lines the edge there. The room that it came from could
     * not know of the mirror, and from in here the body would seem to have started inside it.
     */
    static boolean turnsBack(Layout layout, Body body) {
        boolean onX = isEntering(body.x, body.vx, layout.width);
        boolean onY = isEntering(body.y, body.vy, layout.height);
        Obstacle mirror = onX || onY ? mirrorAt(layout, body.x, body.y) : null;
        if (mirror == null) {
            return false;
        }
        if (onX) {
            body.x = beyond(body.x, layout.width);
            body.vx *= -mirror.restitution();
        }
        if (onY) {
            body.y = beyond(body.y, layout.height);
            body.vy *= -mirror.restitution();
        }
        return true;
    }

    private static boolean isEntering(double coordinate, double speed, double size) {
        return (coordinate < NEAR && speed >= 0) || (coordinate > size - NEAR && speed <= 0);
    }

    private static @Nullable Obstacle mirrorAt(Layout layout, double x, double y) {
        BroadPhase broad = layout.broadPhase();
        for (int word = 0; word < broad.words; word++) {
            for (long near = broad.near(word, x - NEAR, y - NEAR, x + NEAR, y + NEAR); near != 0; near &= near - 1) {
                Obstacle obstacle = layout.obstacles[64 * word + Long.numberOfTrailingZeros(near)];
                if (obstacle.kind() == Obstacle.Kind.MIRROR && obstacle.shape().overlaps(x, y, NEAR)) {
                    return obstacle;
                }
            }
        }
        return null;
    }
}
