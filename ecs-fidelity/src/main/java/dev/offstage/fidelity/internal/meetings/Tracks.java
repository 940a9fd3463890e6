package dev.offstage.fidelity.internal.meetings;

import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.flights.FlightState;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.flights.Legs;
import dev.offstage.fidelity.internal.paths.Route;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.walkers.Walk;
import dev.offstage.fidelity.internal.walkers.Walks;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Objects;
import org.joml.Vector2d;

/** Says where walkers, flights and things that stand still are, and where their present leg leads. */
public final class Tracks {
    private final Walks walks;
    private final FlightStore store;
    private final Legs legs;
    private final FlightClock clock;
    private final Body body = new Body();

    public Tracks(Walks walks, FlightStore store, Legs legs, FlightClock clock) {
        this.walks = walks;
        this.store = store;
        this.legs = legs;
        this.clock = clock;
    }

    /** Writes the present place of an entity in this room, and returns whether it has one. */
    public boolean placeOf(int entity, RoomNode room, Vector2d out) {
        if (store.contains(entity)) {
            legs.body(room.isStepped() ? store.loosen(entity) : store.read(entity), room, clock.now(), body)
                    .position(out);
            return true;
        }
        Walk walk = walks.find(entity);
        if (walk != null) {
            walk.placeNow(clock.now(), out);
        }
        return walk != null;
    }

    /** Reads how an entity moves, and returns whether it has a place. */
    boolean read(Presence presence) {
        presence.locatedAt = Presence.NOWHERE;
        presence.surveyed = false;
        presence.walk = null;
        presence.flying = false;
        presence.previousAt = Presence.NOWHERE;
        if (presence.stride != null) {
            presence.stride.tick = Presence.NOWHERE;
        }
        presence.isFlight = store.contains(presence.entity);
        if (presence.isFlight) {
            FlightState flight = store.read(presence.entity);
            presence.flying = !flight.resting;
            presence.topPace = Double.POSITIVE_INFINITY;
            Presence.Anchor anchor = presence.anchor != null ? presence.anchor : new Presence.Anchor();
            presence.anchor = anchor;
            anchor.tick = flight.tick;
            anchor.motion = flight.motion;
            anchor.resting = flight.resting;
            flight.readAnchor(anchor.body).position(presence.place);
            return true;
        }
        Walk walk = walks.find(presence.entity);
        presence.topPace = walk == null ? 0 : walk.speed();
        if (walk != null && walk.isWalking()) {
            presence.walk = walk;
            presence.leg = walk.leg();
        } else if (walk != null) {
            walk.standing(presence.place);
        }
        return walk != null;
    }

    /** Works out exactly where it is now. For a flight in a stepped room that is its live body. */
    void locate(Presence presence, long now) {
        if (presence.locatedAt == now) {
            return;
        }
        if (presence.flying) {
            presence.previous.set(presence.place.x, presence.place.y);
            presence.previousAt = presence.locatedAt;
        }
        Walk walk = presence.walk;
        if (walk != null) {
            walk.route().place(walk.leg(), walk.effortAt((double) now), presence.place);
        } else if (presence.flying && presence.room().isStepped()) {
            placeOf(presence.entity, presence.room(), presence.place);
        } else if (presence.flying) {
            traced(presence, now, now, presence.place);
        }
        presence.locatedAt = now;
    }

    /** Writes where a flight in a room that is not stepped is on a tick of its leg, and returns {@code out}. */
    Vector2d traced(Presence presence, long now, long tick, Vector2d out) {
        // Only an impure motion can make the trace end too soon. The checker should report that, not fail on it.
        long since = tick - survey(presence, now).tick;
        DoubleArrayList trace = Objects.requireNonNull(presence.trace);
        int at = (int) Math.min(2 * since, trace.size() - 2);
        return out.set(trace.getDouble(at), trace.getDouble(at + 1));
    }

    /** The rest of its leg, which is worked out when it is first needed. */
    Track survey(Presence presence, long now) {
        if (!presence.surveyed) {
            if (presence.walk != null) {
                surveyWalk(presence, presence.walk, now);
            } else if (presence.flying) {
                surveyFlight(presence);
            } else {
                presence.begin(now, Scheduled.NEVER, presence.place.x, presence.place.y, 0);
            }
            presence.end();
            presence.surveyed = true;
        }
        return presence;
    }

    private static void surveyWalk(Presence presence, Walk walk, long now) {
        Route route = walk.route();
        double behind = walk.effortAt((double) now);
        double ticksPerEffort = 1 / walk.speed();
        int corner = route.place(walk.leg(), behind, presence.place);
        presence.locatedAt = now;
        presence.begin(now, walk.endOf(walk.leg()) - 1, presence.place.x, presence.place.y, route.end(walk.leg()));
        for (int last = route.last(walk.leg()); corner != last; ) {
            corner = Route.next(corner);
            presence.lineTo(route.x(corner), route.y(corner), (route.effort(corner) - behind) * ticksPerEffort);
        }
    }

    /** Nothing bounds a motion's speed, so this steps the leg. Its last place is left out, because another leg begins there. */
    private void surveyFlight(Presence presence) {
        FlightState flight = store.read(presence.entity);
        DoubleArrayList trace = presence.trace != null ? presence.trace : new DoubleArrayList(64);
        presence.trace = trace;
        legs.trace(flight, presence.room(), trace);
        int ticks = trace.size() / 2;
        presence.begin(flight.tick, flight.tick + ticks - 1, trace.getDouble(0), trace.getDouble(1), 0);
        for (int tick = 1; tick < ticks; tick++) {
            presence.lineTo(trace.getDouble(2 * tick), trace.getDouble(2 * tick + 1), tick);
        }
    }
}
