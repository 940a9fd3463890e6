package dev.offstage.fidelity.motion;

/**
 * How flights move: one pure step function, used at every level.
 *
 * <p>A step may depend only on the layout, the body and {@link Step#phase}, because it is also run ahead of time, run again,
 * or not run at all. The manual has an example, in {@code docs/rooms.md}.
 *
 * <p>So it must not read the world, draw random numbers or keep state; what a flight has to remember goes in {@link
 * Body#data}. For equal results on every JVM, use only {@code + - * /}, {@code Math.sqrt} and {@code StrictMath}, and none
 * of JOML's arithmetic. Offstage does not test the room's edges: call {@link Step#exit}. A pure motion may serve many worlds
 * and threads.
 *
 * @param <L> a room's layout: an immutable value with {@code equals} and {@code hashCode}, in the room's own coordinates
 */
public interface Motion<L> {

    /** The class of this motion's layouts. Rooms refuse any other. */
    Class<L> layoutType();

    /**
     * Advances the body by one tick, and tells {@code step} if it met something. A body that a step leaves unchanged,
     * without asking for a phase, is at rest and is not stepped again until it is pushed or the layout changes.
     */
    void step(L layout, Body body, Step step);

    /**
     * Takes several steps at once while the body meets nothing, and returns how many: from 0 to {@code most}. It is optional,
     * and only makes working out a leg quicker. The body has to end up as that many calls of {@link #step} would leave it, bit
     * for bit, and none of those may report anything, ask for a phase or leave the body unchanged. A room with physics takes
     * one step at a time, so comparing levels checks that.
     */
    default int coast(L layout, Body body, int most) {
        return 0;
    }

    /**
     * Resolves two bodies whose circles overlap in a room with collisions. Two that have passed through each other within
     * the tick are given where they first touched. The default changes neither, and reports every tick of overlap.
     *
     * @param first the body with the lower stable id
     * @return whether they collided; if not, changes to the bodies are discarded
     */
    default boolean collide(Body first, Body second) {
        return true;
    }
}
