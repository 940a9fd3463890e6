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

    /**
     * As {@link #find}, for a way that ends anywhere within a distance of a point, in a straight line. The last corner is
     * where it ends. The start is further off than that, and the distance is above 0.
     *
     * <p>The default cuts the way to the point itself short. Override it to reach points at which nobody can stand.
     */
    default @Nullable List<? extends Vector2dc> findWithin(L floor, Vector2dc from, Vector2dc to, double distance) {
        List<? extends Vector2dc> corners = find(floor, from, to);
        return corners == null ? null : Lines.cutAtCircle(from, corners, to, distance);
    }

    /**
     * A quick test, which may return false only if there is no way: none from {@link #findWithin}, or at a distance of 0
     * none from {@link #find}. It lets a walled-in goal be refused without a search of the world for another way in, and
     * changes nothing but speed.
     */
    default boolean mayReach(L floor, Vector2dc from, Vector2dc to, double distance) {
        return true;
    }

    /** Whether no wall stands between two points, for meetings that need sight. By default the way has to be one straight line. */
    default boolean isInSight(L floor, Vector2dc from, Vector2dc to) {
        List<? extends Vector2dc> corners = find(floor, from, to);
        return corners != null
                && corners.stream().allMatch(corner -> Lines.same(corner, from) || Lines.same(corner, to));
    }
}
