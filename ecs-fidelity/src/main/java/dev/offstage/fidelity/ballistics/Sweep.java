package dev.offstage.fidelity.ballistics;

import dev.offstage.fidelity.motion.Body;

/** Finds the first obstacle on a straight move. A contact is an obstacle's index and a side, packed in a long. */
final class Sweep {
    static final long NONE = -1;

    /**
     * A body is in a sensor within one margin of it, and meets it at two. It is then moved in by two, so that rounding
     * can neither report one entry twice nor let a step end just short of an entry that the next ignores.
     */
    static final double MARGIN = 1e-6;

    /** A point collides as a circle of this radius, so that rounding never puts it on a line's far side. */
    private static final double LEAST_RADIUS = 1e-3;

    /** In place of a side: the body overlaps the obstacle before it moves. */
    private static final int ALREADY = -2;

    private Sweep() {}

    /** @param entering whether the body has just come into the room, and so enters any sensor that it overlaps */
    static long first(Layout layout, Body body, double dx, double dy, boolean entering) {
        BroadPhase broad = layout.broadPhase();
        double reach = radius(body) + 4 * MARGIN;
        double left = body.x + (dx < 0 ? dx : 0) - reach;
        double right = body.x + (dx > 0 ? dx : 0) + reach;
        double top = body.y + (dy < 0 ? dy : 0) - reach;
        double bottom = body.y + (dy > 0 ? dy : 0) + reach;
        long first = NONE;
        double earliest = Geometry.NEVER;
        for (int word = 0; word < broad.words; word++) {
            for (long near = broad.near(word, left, top, right, bottom); near != 0; near &= near - 1) {
                int index = 64 * word + Long.numberOfTrailingZeros(near);
                if (index >= broad.firstField) {
                    return first;
                }
                long contact = contact(layout.obstacles[index], index, body, dx, dy, entering);
                double time = time(layout, contact, body, dx, dy);
                if (time < earliest) {
                    earliest = time;
                    first = contact;
                }
            }
        }
        return first;
    }

    private static long contact(Obstacle obstacle, int index, Body body, double dx, double dy, boolean entering) {
        Shape shape = obstacle.shape();
        long contact = NONE;
        double earliest = Geometry.NEVER;
        for (int side = 0, end = shape.sidesEnd(); side < end; side += 2) {
            double time = Geometry.sweep(shape.points, side, body.x, body.y, dx, dy, reach(obstacle, body));
            if (time < earliest) {
                earliest = time;
                contact = pack(index, side);
            }
        }
        if (obstacle.kind() == Obstacle.Kind.MIRROR) {
            return contact == NONE || shape.encloses(body.x, body.y) ? NONE : contact;
        }
        if (obstacle.kind() == Obstacle.Kind.WALL || entering) {
            return shape.overlaps(body.x, body.y, radius(body) + MARGIN) ? pack(index, ALREADY) : contact;
        }
        return contact == NONE || shape.overlaps(body.x, body.y, radius(body) + MARGIN) ? NONE : contact;
    }

    /** The share of the move that comes before a contact. */
    static double time(Layout layout, long contact, Body body, double dx, double dy) {
        if (contact == NONE) {
            return Geometry.NEVER;
        }
        if (!hasSide(contact)) {
            return 0;
        }
        Obstacle obstacle = obstacle(layout, contact);
        return Geometry.sweep(obstacle.shape().points, (int) contact, body.x, body.y, dx, dy, reach(obstacle, body));
    }

    static Obstacle obstacle(Layout layout, long contact) {
        return layout.obstacles[(int) (contact >>> 32)];
    }

    static boolean hasSide(long contact) {
        return (int) contact != ALREADY;
    }

    /** One coordinate (axis 0 is x, 1 is y) of the unit vector from a contact's side to the body. */
    static double normal(Layout layout, long contact, Body body, int axis) {
        Shape shape = obstacle(layout, contact).shape();
        int side = (int) contact;
        double along = Geometry.nearest(shape.points, side, body.x, body.y);
        double x = body.x - Geometry.pointOn(shape.points, side, along, 0);
        double y = body.y - Geometry.pointOn(shape.points, side, along, 1);
        double length = Math.sqrt(x * x + y * y);
        return length == 0 ? 0 : (axis == 0 ? x : y) / length;
    }

    private static long pack(int index, int side) {
        return (long) index << 32 | Integer.toUnsignedLong(side);
    }

    private static double reach(Obstacle obstacle, Body body) {
        double radius = obstacle.kind() == Obstacle.Kind.SENSOR ? radius(body) + 2 * MARGIN : radius(body);
        return radius + obstacle.shape().rounding;
    }

    private static double radius(Body body) {
        return body.radius > LEAST_RADIUS ? body.radius : LEAST_RADIUS;
    }
}
