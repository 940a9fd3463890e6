package dev.offstage.fidelity;

/**
 * Game logic for the end of a leg. It is called at every level alike: in the arrivals phase, in stable-id order. It
 * runs on the world's thread, and what it throws comes out of {@code World.process()}.
 */
@FunctionalInterface
public interface ArrivalListener {
    /** Once this deletes, lands or relaunches the entity, later listeners do not hear of the arrival. */
    void arrived(Arrival arrival);
}
