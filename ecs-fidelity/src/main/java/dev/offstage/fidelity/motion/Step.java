package dev.offstage.fidelity.motion;

import dev.offstage.OffstageException;
import java.util.function.IntConsumer;

/**
 * A {@link Motion}'s only link to the outside: the phase of periodic obstacles comes in, and what the body met goes
 * out. If a step reports several things, the last one counts. Reused, and not thread-safe.
 */
public final class Step {
    /** The highest slot number. */
    public static final int MAX_SLOT = 65_535;

    private final IntConsumer periodRead;
    private long tick;
    private Outcome outcome = Outcome.NONE;
    private int slot = -1;

    /** As {@link #Step(long)}, for tick 0. */
    public Step() {
        this(0);
    }

    /** The step that ends on {@code tick}, for running a motion by hand, as in its tests. */
    public Step(long tick) {
        this.tick = tick;
        periodRead = period -> {};
    }

    /** As {@link #Step()}, and tells {@code periodRead} of each period, in ticks, that the motion asks about. */
    public Step(IntConsumer periodRead) {
        this.periodRead = periodRead;
    }

    /** Readies this for the step that ends on {@code tick}, so that one object serves a loop. A motion must not call it. */
    public Step begin(long tick) {
        this.tick = tick;
        outcome = Outcome.NONE;
        slot = -1;
        return this;
    }

    /**
     * The tick modulo {@code period}. Ask only when the body is at the periodic obstacle: a leg is remembered once for
     * each combination of the phases it asked for.
     *
     * @throws OffstageException if the period is below 1
     */
    public int phase(int period) {
        if (period < 1) {
            throw new OffstageException("A period must be at least 1 tick, not " + period + ".");
        }
        periodRead.accept(period);
        return Math.floorMod(tick, period);
    }

    /**
     * Reports that the body entered a slot. Report entering only: a refused body goes on from where it is.
     *
     * @throws OffstageException if the slot is not from 0 to {@link #MAX_SLOT}
     */
    public void touch(int slot) {
        if (slot < 0 || slot > MAX_SLOT) {
            throw new OffstageException("A motion touched slot " + slot + ": use 0 to " + MAX_SLOT + ".");
        }
        outcome = Outcome.TOUCHED;
        this.slot = slot;
    }

    /** Reports that the body's centre is outside the room. It goes on in the room placed there, or is lost. */
    public void exit() {
        outcome = Outcome.EXITED;
        slot = -1;
    }

    /** Reports that the body was destroyed. */
    public void destroy() {
        outcome = Outcome.DESTROYED;
        slot = -1;
    }

    /** What the step met. */
    public Outcome outcome() {
        return outcome;
    }

    /** The slot touched, or -1. */
    public int slot() {
        return slot;
    }
}
