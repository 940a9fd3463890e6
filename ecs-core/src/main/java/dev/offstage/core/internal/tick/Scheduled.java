package dev.offstage.core.internal.tick;

/** A part of the tick that sleeps until a known tick, usually on a {@link TimingWheel}, and has to follow the clock. */
public interface Scheduled {
    /** Later than every tick, so that the sooner of two is their minimum. Saves hold it, as the expiry of flights. */
    long NEVER = Long.MAX_VALUE;

    /** Returns a tick before which it has no work, or {@link #NEVER}. One that has passed means the very next. */
    long nextDue();

    /** Follows a jump over idle ticks, the last of which is {@code tick}. */
    void jumped(long tick);

    /** Follows a restore to {@code tick}. A rebuild drops every wake-up; otherwise those of unchanged entities hold. */
    void restored(long tick, boolean rebuild);
}
