package dev.offstage.fidelity;

/** Game logic for two entities that meet, or that part. It runs in the arrivals phase, and may change anything. */
@FunctionalInterface
public interface MeetingListener {
    /**
     * Both are alive. If each is of both kinds, the first is the one with the lower stable id.
     *
     * @param first the entity of the meeting's first kind
     * @param second the entity of its second kind
     */
    void accept(int first, int second);
}
