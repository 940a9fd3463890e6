package dev.offstage.core.internal.world;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Says which entities the player can see: those in watched rooms or in no room, and the rooms and doors themselves.
 * Fidelity knows that, and history asks.
 */
public interface Watched {
    /** Which rooms are watched, at which levels, and which have the focus. Views are compared by identity. */
    interface View {}

    /** The view now, which is the same object for as long as nothing in it changes. Null if it has too many rooms. */
    @Nullable
    View view();

    /** Whether a living entity is, as the world has it now, in no room or in one of the view's. */
    boolean isIn(View view, int entity);

    /** Whether an entity is in a room, watched or not. This is much quicker than {@link #isIn}. */
    boolean hasRoom(int entity);

    /** Whether components or tables of this class say which room an entity is in. Their writes are marked. */
    boolean tellsRoom(Class<?> type);

    /** Adds the entities that the world has in the view's rooms now. */
    void listMembers(View view, IntArrayList out);

    /** Whether an entity is a room or a door. Part of a world cannot be rewound across the coming or going of one. */
    boolean isStructure(int entity);

    /** Whether the game has the view's focus, and no pin on a room that the view lacks. */
    boolean isChosen(View view);

    /** Makes abstract the rooms that a view lacks, before their entities fall out of step with the clock. */
    void narrowTo(View view);

    /** Sets the focus and the levels to a view's, whatever the pins say. */
    void show(View view);

    /** Lets the focus and the pins decide the levels again, from the next restore on. */
    void release();
}
