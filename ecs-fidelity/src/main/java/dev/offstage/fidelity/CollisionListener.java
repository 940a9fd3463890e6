package dev.offstage.fidelity;

/** Game logic for two flights that collided. It is called at the start of the arrivals phase, in stable-id order. */
@FunctionalInterface
public interface CollisionListener {
    /** Both are still flying, and {@code first} has the lower stable id. */
    void collided(int first, int second);
}
