package dev.offstage.core;

/**
 * Hears of every rewind and load, so that it can update derived state. Whatever it writes to logical state is undone, and it
 * may then hear of that as a second restore. It is called on the world's thread, between ticks.
 *
 * <p>The fields of systems rewind too, so mark a cache there {@link dev.offstage.core.state.Derived}, together with any
 * number or list that says whether it is current. A system's {@code boolean} that a listener changes, as in {@code restore ->
 * dirty = true}, keeps that value without the mark, unless the game has declared it as tracked state. Nor does a flag that
 * {@code inserted} or {@code removed} raises need the mark, if the branch that lowers it updates derived or transient fields
 * of a system and changes no state: a restore raises it. That goes by the class files, which Android lacks.
 *
 * <p>A restore goes in this order, with {@link Simulation#isRestoring} true throughout:
 *
 * <ul>
 *   <li>{@link #beforeRestore} is called.
 *   <li>Entities that do not belong are deleted. That calls {@code removed}, {@code Manager.deleted}, the
 *       {@code reset()} of pooled components and {@code Foreign.release}.
 *   <li>Entities are created, components are added, removed and written, and then the clock, tags and groups. That
 *       calls constructors, {@code reset()}, {@code Foreign.create} and {@code apply}, and then {@code inserted},
 *       {@code removed} and {@code Manager.added}.
 *   <li>Links are brought up to date, and their listeners hear of it. No other system's {@code process} runs.
 *   <li>Tracked state is written, through its setters if it has any.
 *   <li>{@link #afterRestore} and the {@linkplain StateModel#rebuild rebuild hooks} are called, and {@code inserted}
 *       for what those add.
 * </ul>
 *
 * <p>An entity that lived and died between the two ticks is never heard of. What Artemis's callbacks write, create or
 * delete is undone, at the cost of comparing the whole world. A listener that writes again in the second restore is
 * left out of the rest. A write to tracked state is undone with no second restore, so a hook may draw from a tracked
 * random generator.
 *
 * <p>If {@code inserted} or {@code removed} throws, the restore is completed, and the first exception is then thrown
 * on. If any other hook or listener throws, the restore stops there, and while logical state is only partly written,
 * recording and saving are refused. The next seek or load is then a {@linkplain Restore#isRebuild rebuild}.
 */
@FunctionalInterface
public interface RestoreListener {
    /** The world is still as it was. */
    default void beforeRestore() {}

    /** Logical state, ids and subscriptions are all in place. */
    void afterRestore(Restore restore);
}
