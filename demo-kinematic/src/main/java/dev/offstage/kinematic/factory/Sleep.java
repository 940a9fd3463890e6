package dev.offstage.kinematic.factory;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * A run of many ticks that nobody watches, a slice at a time. It ends as ticking would. The game is whole between
 * slices, so to wake early just don't resume.
 */
public final class Sleep {
    static final Duration TO_THE_END = ChronoUnit.FOREVER.getDuration();

    private final Ticker ticker;
    private final long from;
    private final long until;

    Sleep(Ticker ticker, long ticks) {
        this.ticker = ticker;
        from = ticker.tick();
        until = from + ticks;
    }

    /** Sleeps on for about so much real time, and says whether the end has been reached. */
    public boolean resume(Duration budget) {
        if (ticker.tick() < until) {
            ticker.sleep(until, budget);
        }
        return ticker.tick() >= until;
    }

    /** From 0 to 1. */
    public double progress() {
        return ticker.tick() >= until ? 1 : Math.max(0, ticker.tick() - from) / (double) Math.max(1, until - from);
    }
}
