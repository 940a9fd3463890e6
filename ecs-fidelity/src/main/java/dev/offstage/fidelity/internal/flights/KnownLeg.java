package dev.offstage.fidelity.internal.flights;

/**
 * All that a launch and an arrival need to know of the leg from a {@link Course}'s start. A launcher keeps a copy of its
 * course's, so that a shot does not fetch the course.
 */
public class KnownLeg {
    /** The stamp that the leg's room had when the leg was learnt. The rest holds only while that is current. */
    public long stamp;

    public int ticks;

    /** The entity that the flight is offered to at the end, or -1. */
    public int recipient;

    /** Its stable id. It is 0 if there is no recipient, or if the flight also expires there. */
    public long recipientStableId;

    /** The index of the motion, which always holds. */
    public int motion;

    public final void set(KnownLeg other) {
        stamp = other.stamp;
        ticks = other.ticks;
        recipient = other.recipient;
        recipientStableId = other.recipientStableId;
        motion = other.motion;
    }
}
