package dev.offstage.inspector.internal.api;

import java.util.function.Supplier;

/**
 * How many kept ticks a step of a long query takes on. It aims for a couple of milliseconds. Where a step has a higher
 * price of its own, as when the world has to be restored, it aims for a few times that, or the query would never end.
 */
final class Pace {
    private static final long AIM_NANOS = 2_000_000;
    private static final int FEWEST = 8;
    private static final int MOST = 1 << 16;

    private int ticks = FEWEST;
    private long leastNanos;

    int ticks() {
        return ticks;
    }

    /** Runs a step of {@link #ticks}, and learns from its time. */
    <T> T time(Supplier<T> step) {
        long start = System.nanoTime();
        T result = step.get();
        long nanos = System.nanoTime() - start;
        leastNanos = ticks == FEWEST ? nanos : Math.min(leastNanos, nanos);
        long aim = Math.max(AIM_NANOS, 2 * leastNanos);
        ticks = nanos < aim ? Math.min(MOST, 2 * ticks) : nanos > 2 * aim ? Math.max(FEWEST, ticks / 2) : ticks;
        return result;
    }
}
