package dev.offstage.core.state;

/**
 * Hooks for an object whose state lives outside the Java heap or inside another engine, such as a Box2D body. They
 * apply to fields of components and of tracked objects, and run on the world's thread, between ticks.
 *
 * <p>The captured state has to say all that {@link #create} needs. A restore calls {@link #release} even if the game's
 * {@code removed()} has destroyed the object, so have that skip it while {@code simulation.isRestoring()}. If the
 * game's {@code inserted()} makes an object of its own, that one gets the state.
 *
 * @param <T> the foreign object
 * @param <S> its captured state: any value that the state model can copy, typically a record of numbers
 */
public interface Foreign<T, S> {
    /** Reads the object's state. Runs on every record and digest. */
    S capture(T object);

    /** Puts an object that still exists back into a captured state. */
    void apply(T object, S state);

    /** Makes an object in a captured state, for an entity that a restore brings back (-1 for tracked state). */
    T create(int entity, S state);

    /** Destroys an object that a restore has taken away. Runs after the game's {@code removed} callbacks. */
    void release(T object);
}
