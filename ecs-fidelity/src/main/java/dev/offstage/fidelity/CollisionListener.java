package dev.offstage.fidelity;

/**
 * Game logic for two flights that collided. It is called at the start of the arrivals phase, in stable-id order. It
 * runs on the world's thread, and what it throws comes out of {@code World.process()}.
 */
@FunctionalInterface
public interface CollisionListener {
    /** Both are still flying, and {@code first} has the lower stable id. */
    void collided(int first, int second);
}
