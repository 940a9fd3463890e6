package dev.offstage.fidelity.internal.meetings;

import java.util.Arrays;

/**
 * The rest of one entity's leg as straight segments, each at a steady velocity. It returns the entity's place to within rounding,
 * which is enough to rule ticks out. The last segment never ends.
 */
class Track {
    // A segment's numbers. Its times count from the track's tick, and x and y are where it would be at time 0.
    static final int END = 0;
    static final int X = 1;
    static final int Y = 2;
    static final int VX = 3;
    static final int VY = 4;
    static final int SEGMENT = 5;

    double[] segments = new double[2 * SEGMENT];

    /** The tick at which it begins, and the last that is on this leg. */
    long tick;

    long until;

    /** No number in the working out of a place is much larger than this. */
    double scale;

    private double left;
    private double top;
    private double right;
    private double bottom;

    // The last place that was added, and its time.
    private double x;
    private double y;
    private double time;
    private int size;

    /** {@code length} is at least the distance along the way from which its places are worked out. */
    void begin(long fromTick, long untilTick, double startX, double startY, double length) {
        tick = fromTick;
        until = untilTick;
        scale = length;
        left = startX;
        right = startX;
        top = startY;
        bottom = startY;
        x = startX;
        y = startY;
        time = 0;
        size = 0;
    }

    /** Goes straight on to a place, which it reaches at a later time. */
    void lineTo(double toX, double toY, double at) {
        if (at > time) {
            double rate = 1 / (at - time);
            add(at, (toX - x) * rate, (toY - y) * rate);
            time = at;
        }
        x = toX;
        y = toY;
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y > bottom ? y : bottom;
    }

    void end() {
        add(Double.POSITIVE_INFINITY, 0, 0);
        scale += Math.abs(left) + Math.abs(right) + Math.abs(top) + Math.abs(bottom);
    }

    /** Whether the boxes around the two are more than {@code reach} apart. */
    boolean staysClearOf(Track other, double reach) {
        return left - other.right > reach
                || other.left - right > reach
                || top - other.bottom > reach
                || other.top - bottom > reach;
    }

    boolean staysClearOf(double pointX, double pointY, double reach) {
        return left - pointX > reach || pointX - right > reach || top - pointY > reach || pointY - bottom > reach;
    }

    private void add(double end, double vx, double vy) {
        if (size == segments.length) {
            segments = Arrays.copyOf(segments, 2 * size);
        }
        segments[size + END] = end;
        segments[size + X] = x - vx * time;
        segments[size + Y] = y - vy * time;
        segments[size + VX] = vx;
        segments[size + VY] = vy;
        size += SEGMENT;
    }
}
