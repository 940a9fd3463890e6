package dev.offstage.kinematic.window.play;

import dev.offstage.fidelity.Counters;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What recent ticks cost, a few at a time. */
public final class Meter {
    private static final int TICKS_PER_BAR = 7;
    private static final int BARS = 72;
    private static final int BARS_IN_FIGURES = 9;

    /**
     * A few ticks.
     *
     * @param millis the median time to simulate and record one
     * @param steps the mean number of physics steps in one
     * @param allReal whether every room was held real
     */
    public record Bar(double millis, double steps, long hits, long misses, boolean allReal) {}

    private final Bar[] bars = new Bar[BARS];
    private final long[] nanos = new long[TICKS_PER_BAR];
    private int ticks;
    private long steps;
    private long hits;
    private long misses;

    Meter() {
        Arrays.fill(bars, new Bar(0, 0, 0, 0, false));
    }

    void add(long tickNanos, Counters before, Counters after, boolean allReal) {
        nanos[ticks++] = tickNanos;
        steps += after.steps() - before.steps();
        hits += after.hits() - before.hits();
        misses += after.misses() - before.misses();
        if (ticks == TICKS_PER_BAR) {
            Arrays.sort(nanos);
            System.arraycopy(bars, 1, bars, 0, BARS - 1);
            bars[BARS - 1] = new Bar(nanos[ticks / 2] / 1e6, steps / (double) ticks, hits, misses, allReal);
            ticks = 0;
            steps = 0;
            hits = 0;
            misses = 0;
        }
    }

    /** Oldest first. */
    public Bar[] bars() {
        return bars.clone();
    }

    /** The median time of a tick in the last second or so. */
    public double millis() {
        double[] sorted = latest().mapToDouble(Bar::millis).sorted().toArray();
        return sorted[sorted.length / 2];
    }

    /** The mean number of physics steps in a tick in the last second or so. */
    public double steps() {
        return latest().mapToDouble(Bar::steps).average().orElseThrow();
    }

    /** The share of look-ups that the memo answered, over all the bars; empty if there were none. */
    public OptionalDouble hitRate() {
        long found = Arrays.stream(bars).mapToLong(Bar::hits).sum();
        long all = found + Arrays.stream(bars).mapToLong(Bar::misses).sum();
        return all == 0 ? OptionalDouble.empty() : OptionalDouble.of(found / (double) all);
    }

    /** Leaves out those from before the switch was thrown, so that the figures answer it at once. */
    private Stream<Bar> latest() {
        return Arrays.stream(bars, BARS - BARS_IN_FIGURES, BARS).filter(bar -> bar.allReal == bars[BARS - 1].allReal);
    }
}
