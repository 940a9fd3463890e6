package dev.offstage.fidelity.internal.memo;

import dev.offstage.fidelity.motion.Body;

/** A leg, whole or so far: where the body is after some ticks, and what ended the leg there. A reused buffer. */
public final class Leg {
    // An ending is a slot, from 0 up, or one of these.
    public static final int OPEN = -1;
    public static final int EXITED = -2;
    public static final int DESTROYED = -3;
    public static final int RESTED = -4;

    public final Body body = new Body();
    public int ticks;
    public int ending = OPEN;

    /** See {@link Periods}. */
    public long periods;

    /** Begins a leg from where the body is. */
    public void restart() {
        ticks = 0;
        ending = OPEN;
        periods = Periods.NONE;
    }
}
