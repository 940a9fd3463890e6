package dev.offstage.fidelity;

import com.artemis.PooledComponent;
import com.artemis.annotations.EntityId;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Marked;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.motion.Body;
import org.jspecify.annotations.Nullable;

/**
 * The component of an entity in flight, for aspects. {@link Flights} adds, reads and changes it. It holds the anchor:
 * the room, tick and exact state from which the current leg began. An archetype may include it, if the entity is then
 * launched at once.
 */
@Marked
public final class Flight extends PooledComponent {
    static final long NEVER = Long.MAX_VALUE;

    /** In place of a due tick: it has woken, and its leg is about to be ended. */
    static final long WOKEN = -1;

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

    // The leg as far as it is known: up to now in a stepped room, or to its end once `due` is set. It is kept here, in
    // primitives, so that a wake-up misses the cache for one object only.
    @Derived
    long due;

    @Derived
    int legTicks;

    @Derived
    int legEnding = Leg.OPEN;

    @Derived
    long legPeriods;

    @Derived
    double legX;

    @Derived
    double legY;

    @Derived
    double legVx;

    @Derived
    double legVy;

    @Derived
    double legRadius;

    @Derived
    long legData;

    /** Whether its leg ended in this tick and the listeners have yet to hear. */
    @Derived
    boolean arriving;

    /** While arriving: whether it was destroyed or lost. */
    @Derived
    boolean doomed;

    /** For Artemis. Use {@link Flights#launch}. */
    public Flight() {}

    @Override
    protected void reset() {
        room = -1;
        arriving = false;
        forgetLeg();
    }

    /** Reads a field from each cache line of a flight. The result means nothing. */
    static long touch(@Nullable Flight flight) {
        return flight == null ? 0 : flight.tick + flight.due + flight.legData + flight.legEnding;
    }

    void anchor(Body body, long now) {
        tick = now;
        resting = false;
        x = body.x;
        y = body.y;
        vx = body.vx;
        vy = body.vy;
        radius = body.radius;
        data = body.data;
        forgetLeg();
    }

    Body readAnchor(Body out) {
        return out.at(x, y).velocity(vx, vy).radius(radius).data(data);
    }

    void forgetLeg() {
        due = 0;
        legTicks = 0;
    }

    /** Reads the leg as far as it is known. */
    void readLeg(Leg out) {
        if (legTicks == 0) {
            readAnchor(out.body);
            out.restart();
        } else {
            out.body.at(legX, legY).velocity(legVx, legVy).radius(legRadius).data(legData);
            out.ticks = legTicks;
            out.ending = legEnding;
            out.periods = legPeriods;
        }
    }

    void writeLeg(Leg leg) {
        legX = leg.body.x;
        legY = leg.body.y;
        legVx = leg.body.vx;
        legVy = leg.body.vy;
        legRadius = leg.body.radius;
        legData = leg.body.data;
        legTicks = leg.ticks;
        legEnding = leg.ending;
        legPeriods = leg.periods;
    }
}
