package dev.offstage.kinematic.window.play;

import java.util.Arrays;

/** What recent ticks cost, as means of a few at a time. */
public final class Meter {
    private static final int TICKS_PER_BAR = 6;
    private static final int BARS = 72;
    private static final int BARS_IN_FIGURE = 7;

    /**
     * Means for one tick.
     *
     * @param millis spent simulating and recording
     * @param steps of physics
     * @param allReal whether every room was held real
     */
    public record Bar(double millis, double steps, boolean allReal) {}

    private final Bar[] bars = new Bar[BARS];
    private long nanos;
    private long steps;
    private int ticks;

    Meter() {
        Arrays.fill(bars, new Bar(0, 0, false));
    }

    void add(long tickNanos, long tickSteps, boolean allReal) {
        nanos += tickNanos;
        steps += tickSteps;
        if (++ticks == TICKS_PER_BAR) {
            System.arraycopy(bars, 1, bars, 0, BARS - 1);
            bars[BARS - 1] = new Bar(nanos / 1e6 / ticks, steps / (double) ticks, allReal);
            nanos = 0;
            steps = 0;
            ticks = 0;
        }
    }

    /** Oldest first. */
    public Bar[] bars() {
        return bars.clone();
    }

    /** The median of the last few bars, which holds still enough to read. */
    public Bar typical() {
        Bar[] last = Arrays.copyOfRange(bars, BARS - BARS_IN_FIGURE, BARS);
        Arrays.sort(last, (a, b) -> Double.compare(a.millis, b.millis));
        return last[BARS_IN_FIGURE / 2];
    }
}
