package dev.offstage.fidelity;

import com.artemis.PooledComponent;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;

/**
 * The component of an entity in ordinary flight, for aspects. {@link Flights} adds, reads and changes it. It holds the
 * anchor: the room, tick and exact state from which the current leg began. An archetype may include it, if the entity is
 * then launched at once.
 */
@Marked
@Fluid(exclude = true)
public final class Flight extends PooledComponent {
    @EntityId
    int room = -1;

    long tick;
    long expires;
    boolean resting;
    double x;
    double y;
    double vx;
    double vy;
    double radius;
    long data;

    /** For Artemis. Use {@link Flights#launch}. */
    public Flight() {}

    @Override
    protected void reset() {
        room = -1;
    }

    /** Its anchor. {@link Flights#body} says where it is now. */
    @Override
    public String toString() {
        return "Flight[in room " + room + " since tick " + tick + ", " + (resting ? "resting at " : "from ") + x + ", "
                + y
                + " with velocity " + vx + ", " + vy + ", radius " + radius + ", data " + data
                + (expires == Long.MAX_VALUE ? "" : ", until tick " + expires) + "]";
    }
}
