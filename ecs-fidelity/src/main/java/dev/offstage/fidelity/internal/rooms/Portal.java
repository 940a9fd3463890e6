package dev.offstage.fidelity.internal.rooms;

import dev.offstage.fidelity.motion.Body;

/**
 * Where a slot leads, with the cosine and sine of its turn worked out: from Java 21 on, doing that allocates.
 *
 * @param room the stable id of the room at the other end
 */
public record Portal(long room, double x, double y, boolean turns, double cos, double sin) {
    public static Portal to(long room, double x, double y, double degrees) {
        Body unit = new Body().velocity(1, 0).turn(degrees);
        return new Portal(room, x, y, degrees != 0, unit.vx, unit.vy);
    }

    /** Puts a body at the other end, turned as by {@link Body#turn}. */
    void carry(Body body) {
        body.at(x, y);
        if (turns) {
            body.velocity(body.vx * cos - body.vy * sin + 0.0, body.vx * sin + body.vy * cos + 0.0);
        }
    }
}
