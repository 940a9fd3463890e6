package dev.offstage.fidelity.ballistics;

import dev.offstage.fidelity.motion.Body;

/**
 * Takes a body's steps through empty space, with the arithmetic of {@link Ballistics} and no search for contacts. It guesses a
 * box around the path ahead, checks once that nothing is near that box, and steps for as long as the body stays inside.
 */
final class FreeFall {
    /** The most steps that one box is drawn for. */
    private static final int FURTHEST = 16;

    /** A box is drawn for this many times more steps after one that was empty, and fewer after one that was not. */
    private static final int GROWTH = 4;

    /** The least gap to an obstacle. It is far more than a contact's margins and rounding. */
    private static final double GAP = 0.01;

    private FreeFall() {}

    /** As {@link Ballistics#coast}, for a body that is owed no time and has not just crossed an edge. */
    static int coast(Layout layout, Body body, double seconds, int most) {
        int taken = 0;
        for (int ahead = 1; ahead > 0 && taken < most; ) {
            int steps = crossBox(layout, body, seconds, ahead, most - taken);
            taken += steps;
            ahead = steps > 0 ? Math.min(FURTHEST, ahead * GROWTH) : ahead / GROWTH;
        }
        return taken;
    }

    /** Draws a box for about {@code ahead} steps, and returns how many the body has taken in it. */
    private static int crossBox(Layout layout, Body body, double seconds, int ahead, int most) {
        double halfGainX = 0.5 * layout.gravityX * seconds;
        double halfGainY = 0.5 * layout.gravityY * seconds;
        double x = body.x;
        double y = body.y;
        double vx = body.vx;
        double vy = body.vy;
        double farX = x + (vx + halfGainX * ahead) * seconds * ahead;
        double farY = y + (vy + halfGainY * ahead) * seconds * ahead;
        double left = farX < x ? farX : x;
        double right = farX < x ? x : farX;
        double top = farY < y ? farY : y;
        double bottom = farY < y ? y : farY;
        double reach = body.radius + GAP;
        if (!(left >= 0 && right < layout.width && top >= 0 && bottom < layout.height && reach >= GAP)
                || !isEmpty(layout, left - reach, top - reach, right + reach, bottom + reach)) {
            return 0;
        }
        int steps = 0;
        for (; steps < most && vx * vx + vy * vy <= Ballistics.MAX_SPEED * Ballistics.MAX_SPEED; steps++) {
            double toX = x + (vx + halfGainX) * seconds;
            double toY = y + (vy + halfGainY) * seconds;
            if (!(toX >= left && toX <= right && toY >= top && toY <= bottom) || (toX == x && toY == y)) {
                break;
            }
            x = toX;
            y = toY;
            vx += layout.gravityX * seconds;
            vy += layout.gravityY * seconds;
        }
        body.at(x, y).velocity(vx, vy);
        return steps;
    }

    /** Whether the bounds of every obstacle and field lie outside a box. */
    private static boolean isEmpty(Layout layout, double left, double top, double right, double bottom) {
        BroadPhase broad = layout.broadPhase();
        for (int word = 0; word < broad.words; word++) {
            for (long near = broad.near(word, left, top, right, bottom); near != 0; near &= near - 1) {
                Shape shape = layout.obstacles[64 * word + Long.numberOfTrailingZeros(near)].shape();
                if (reaches(shape, 0, left, right) && reaches(shape, 1, top, bottom)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether a shape's extent on an axis (0 is x, 1 is y) overlaps a range. */
    private static boolean reaches(Shape shape, int axis, double low, double high) {
        boolean fromLow = false;
        boolean toHigh = false;
        for (int i = axis; i < shape.points.length; i += 2) {
            fromLow |= shape.points[i] + shape.rounding >= low;
            toHigh |= shape.points[i] - shape.rounding <= high;
        }
        return fromLow && toHigh;
    }
}
