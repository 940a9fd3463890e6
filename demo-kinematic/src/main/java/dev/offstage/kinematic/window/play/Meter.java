package dev.offstage.kinematic.window.play;

import dev.offstage.fidelity.Counters;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What recent ticks cost, a few at a time. */
public final class Meter {
    private static final int TICKS_PER_BAR = 7;
    private static final int BARS = 72;
    private static final int BARS_IN_COST = 17;

    /**
     * A few ticks.
     *
     * @param millis the median time of one
     * @param steps the mean number of physics steps in one
     * @param allReal whether every room was held real
     */
    public record Bar(double millis, double steps, long hits, long misses, boolean allReal) {}

    /** The median time of a tick, and its mean number of physics steps, over two seconds or so. */
    public record Cost(double millis, double steps) {}

    private final Bar[] bars = new Bar[BARS];
    private final long[] nanos = new long[TICKS_PER_BAR];
    private @Nullable Cost cost;
    private boolean allReal;
    private int barsSinceSwitch;
    private int ticks;
    private long steps;
    private long hits;
    private long misses;

    Meter() {
        Arrays.fill(bars, new Bar(0, 0, 0, 0, false));
    }

    void add(long tickNanos, Counters before, Counters after, boolean tickAllReal) {
        if (tickAllReal != allReal) {
            allReal = tickAllReal;
            barsSinceSwitch = 0;
            cost = null;
            startBar();
        }
        nanos[ticks++] = tickNanos;
        steps += after.steps() - before.steps();
        hits += after.hits() - before.hits();
        misses += after.misses() - before.misses();
        if (ticks == TICKS_PER_BAR) {
            finishBar();
            startBar();
        }
    }

    /** Oldest first. */
    public Bar[] bars() {
        return bars.clone();
    }

    /** Of the last ticks that were simulated. Null until a bar is full, at the start and after the levels were switched. */
    public @Nullable Cost cost() {
        return cost;
    }

    /** The share of look-ups that the memo answered, over all the bars; empty if there were none. */
    public OptionalDouble hitRate() {
        long found = Arrays.stream(bars).mapToLong(Bar::hits).sum();
        long all = found + Arrays.stream(bars).mapToLong(Bar::misses).sum();
        return all == 0 ? OptionalDouble.empty() : OptionalDouble.of(found / (double) all);
    }

    private void finishBar() {
        Arrays.sort(nanos);
        System.arraycopy(bars, 1, bars, 0, BARS - 1);
        bars[BARS - 1] = new Bar(nanos[ticks / 2] / 1e6, steps / (double) ticks, hits, misses, allReal);
        barsSinceSwitch = Math.min(BARS_IN_COST, barsSinceSwitch + 1);
        List<Bar> latest = Arrays.asList(bars).subList(BARS - barsSinceSwitch, BARS);
        double[] millis = latest.stream().mapToDouble(Bar::millis).sorted().toArray();
        double meanSteps = latest.stream().mapToDouble(Bar::steps).average().orElseThrow();
        cost = new Cost(millis[millis.length / 2], meanSteps);
    }

    private void startBar() {
        ticks = 0;
        steps = 0;
        hits = 0;
        misses = 0;
    }
}
