package dev.offstage.fidelity.internal.flights;

/**
 * All that a launch and an arrival need to know of the leg from a {@link Course}'s start. A launcher keeps a copy of its
 * course's, so that a shot does not fetch the course.
 */
public class KnownLeg {
    /** The stamp that the leg's room had when the leg was learnt. The rest holds only while that is current. */
    public long stamp;

    public int ticks;

    /** The entity that the flight is offered to at the end. It is -1 if there is none, or if the flight also expires there. */
    public int offeredTo;

    /** The index of the motion, which always holds. */
    public int motion;

    public final void set(KnownLeg other) {
        stamp = other.stamp;
        ticks = other.ticks;
        offeredTo = other.offeredTo;
        motion = other.motion;
    }
}
