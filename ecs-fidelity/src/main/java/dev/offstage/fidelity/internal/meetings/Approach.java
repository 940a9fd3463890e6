package dev.offstage.fidelity.internal.meetings;

import static dev.offstage.fidelity.internal.meetings.Track.END;
import static dev.offstage.fidelity.internal.meetings.Track.SEGMENT;
import static dev.offstage.fidelity.internal.meetings.Track.VX;
import static dev.offstage.fidelity.internal.meetings.Track.VY;
import static dev.offstage.fidelity.internal.meetings.Track.X;
import static dev.offstage.fidelity.internal.meetings.Track.Y;

import dev.offstage.fidelity.internal.rooms.Doorway;
import org.jspecify.annotations.Nullable;

/**
 * Works out for how long two moving things stay nearer, or farther apart, than a distance. It takes their segments together, in spans of time in which both
 * go straight. Within a span their distance is convex, also through a door: it lies above its tangents and below its chords.
 * An answer may be too short, and is never too long.
 */
final class Approach {
    /** Through a door the answer is found step by step, until a step is this share of a tick. */
    private static final double CLOSE_ENOUGH = 0.25;

    private Approach() {}

    /**
     * The time from {@code tick} at which the two may first be at {@code limit} or on its other side, or infinity if that is not
     * before one's leg ends. Times are in ticks.
     *
     * @param doorway from the first one's room to the other's, or null if they are in one
     * @param inside whether they are taken to be within the limit so far
     */
    static double until(Track one, Track other, @Nullable Doorway doorway, double limit, boolean inside, long tick) {
        double[] a = one.segments;
        double[] b = other.segments;
        double sinceA = (double) (tick - one.tick);
        double sinceB = (double) (tick - other.tick);
        double last = (double) (Math.min(one.until, other.until) - tick);
        int i = 0;
        int j = 0;
        for (double time = 0; time <= last; ) {
            while (a[i + END] - sinceA <= time) {
                i += SEGMENT;
            }
            while (b[j + END] - sinceB <= time) {
                j += SEGMENT;
            }
            double endA = a[i + END] - sinceA;
            double endB = b[j + END] - sinceB;
            double end = endA < endB ? endA : endB;
            double span = (end < last ? end : last) - time;
            double ax = a[i + X] + a[i + VX] * (sinceA + time);
            double ay = a[i + Y] + a[i + VY] * (sinceA + time);
            double bx = b[j + X] + b[j + VX] * (sinceB + time);
            double by = b[j + Y] + b[j + VY] * (sinceB + time);
            double safe = doorway == null
                    ? inOneRoom(ax - bx, ay - by, a[i + VX] - b[j + VX], a[i + VY] - b[j + VY], limit, inside, span)
                    : throughDoor(
                            ax - doorway.x,
                            ay - doorway.y,
                            a,
                            i,
                            bx - doorway.toX,
                            by - doorway.toY,
                            b,
                            j,
                            limit,
                            inside,
                            span);
            if (!(safe > span)) {
                return safe > 0 ? time + safe : time; // NaN counts as no time at all.
            }
            time = end;
        }
        return Double.POSITIVE_INFINITY;
    }

    /** Solves for the limit, from the difference of the two places and that of the two velocities. */
    private static double inOneRoom(
            double x, double y, double vx, double vy, double limit, boolean inside, double span) {
        double squared = x * x + y * y;
        if (inside ? !(limit > 0 && squared < limit * limit) : !(squared > limit * limit)) {
            return 0;
        }
        double speedSquared = vx * vx + vy * vy;
        double closing = -(x * vx + y * vy);
        double endX = x + vx * span;
        double endY = y + vy * span;
        double atEnd = endX * endX + endY * endY;
        if (inside
                ? atEnd < limit * limit
                : closing <= 0 || (closing >= span * speedSquared && atEnd > limit * limit)) {
            return Double.POSITIVE_INFINITY;
        }
        double aside = x * vy - y * vx;
        double chordSquared = limit * limit * speedSquared - aside * aside;
        if (chordSquared < 0) {
            return inside ? 0 : Double.POSITIVE_INFINITY;
        }
        return (closing + (inside ? 1 : -1) * Math.sqrt(chordSquared)) / speedSquared;
    }

    /** Steps towards the limit along chords from inside, and along tangents from outside. The places count from the door. */
    private static double throughDoor(
            double ax,
            double ay,
            double[] a,
            int i,
            double bx,
            double by,
            double[] b,
            int j,
            double limit,
            boolean inside,
            double span) {
        double atEnd = inside ? length(ax, ay, a, i, span) + length(bx, by, b, j, span) : 0;
        double time = 0;
        while (true) {
            double toA = length(ax, ay, a, i, time);
            double toB = length(bx, by, b, j, time);
            double gap = inside ? limit - (toA + toB) : toA + toB - limit;
            if (!(gap > 0)) {
                return time;
            }
            double closing = inside
                    ? (atEnd < limit ? 0 : (atEnd - toA - toB) / (span - time))
                    : -(receding(ax, ay, a, i, time, toA) + receding(bx, by, b, j, time, toB));
            if (closing <= 0) {
                return Double.POSITIVE_INFINITY;
            }
            double step = gap / closing;
            time += step;
            if (!(step > CLOSE_ENOUGH * (1 + 1e-9 * time) && time < span)) {
                return time;
            }
        }
    }

    private static double length(double x, double y, double[] track, int at, double time) {
        double thenX = x + track[at + VX] * time;
        double thenY = y + track[at + VY] * time;
        return Math.sqrt(thenX * thenX + thenY * thenY);
    }

    private static double receding(double x, double y, double[] track, int at, double time, double length) {
        double along = (x + track[at + VX] * time) * track[at + VX] + (y + track[at + VY] * time) * track[at + VY];
        return length == 0 ? 0 : along / length;
    }
}
