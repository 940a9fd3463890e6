package dev.offstage.core;

/**
 * Hears of every rewind and load, so that it can update derived state. Whatever it writes to logical state is undone, and it
 * may then hear of that as a second restore. It is called on the world's thread, between ticks.
 */
@FunctionalInterface
public interface RestoreListener {
    /** The world is still as it was. */
    default void beforeRestore() {}

    /** Logical state, ids and subscriptions are all in place. */
    void afterRestore(Restore restore);
}
