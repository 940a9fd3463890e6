package dev.offstage.fidelity.walking;

import java.util.List;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds the way across one room: a pure function, used at every level. Offstage joins its paths through doors, and
 * remembers them.
 *
 * <p>An answer may depend only on the arguments, because it may be asked for again or not at all. For equal results on
 * every JVM use only {@code + - * /}, {@code Math.sqrt} and {@code StrictMath}; JOML's own arithmetic changes with its
 * system properties. A pure finder may serve many worlds and threads.
 *
 * @param <L> a room's floor: an immutable value with {@code equals} and {@code hashCode}, in the room's own coordinates
 */
public interface PathFinder<L> {
    /** The class of this finder's floors. */
    Class<L> layoutType();

    /**
     * The corners of a way between two points, in order, or null if there is none. A walker goes straight from each to the
     * next. The two ends may be left out, so an empty list is a straight line.
     *
     * <p>Asked for the way from a point to itself, answer null if nobody can stand there: a door at such a point is of no
     * use.
     */
    @Nullable
    List<? extends Vector2dc> find(L floor, Vector2dc from, Vector2dc to);

    /** How many times as long as on open ground it takes to go from one corner of a path to the next: 1 to 1,000,000. */
    default double cost(L floor, Vector2dc from, Vector2dc to) {
        return 1;
    }
}
