package dev.offstage.fidelity.internal.meetings;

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

/** Says where walkers, flights and things that stand still are, now or later on their present leg. */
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

    /** Writes the present place of an entity in this room, and says whether it has one. */
    boolean placeOf(int entity, RoomNode room, Vector2d out) {
        if (store.contains(entity)) {
            legs.body(room.isStepped() ? store.loosen(entity) : store.read(entity), room, clock.now(), body)
                    .position(out);
            return true;
        }
        Walk walk = walks.find(entity);
        if (walk != null) {
            walk.place((double) clock.now(), out);
        }
        return walk != null;
    }

    /** Reads how an entity moves, and says whether it has a place. */
    boolean read(Presence presence) {
        presence.locatedAt = Presence.NOWHERE;
        presence.surveyed = false;
        presence.walk = null;
        presence.flying = false;
        if (store.contains(presence.entity)) {
            FlightState flight = store.read(presence.entity);
            presence.flying = !flight.resting;
            flight.readAnchor(body).position(presence.place);
            return true;
        }
        Walk walk = walks.find(presence.entity);
        if (walk != null && walk.isWalking()) {
            presence.walk = walk;
        } else if (walk != null) {
            walk.standing(presence.place);
        }
        return walk != null;
    }

    /** Works out its place on a tick of its present leg. A flight in a stepped room is asked only for now, and gives its live body. */
    void locate(Presence presence, long tick) {
        if (presence.locatedAt == tick) {
            return;
        }
        Walk walk = presence.walk;
        if (walk != null) {
            presence.corner = walk.route().place(walk.leg(), walk.effortAt((double) tick), presence.place);
        } else if (presence.flying && presence.room().isStepped()) {
            placeOf(presence.entity, presence.room(), presence.place);
        } else if (presence.flying) {
            survey(presence);
            DoubleArrayList trace = Objects.requireNonNull(presence.trace);
            // Only an impure motion can make the trace end too soon. The checker should report that, not fail on it.
            int at = (int) Math.min(2 * (tick - presence.traceTick), trace.size() - 2);
            presence.place.set(trace.getDouble(at), trace.getDouble(at + 1));
        }
        presence.locatedAt = tick;
    }

    /** Finds the bounds of its present leg, unless they are known. */
    void survey(Presence presence) {
        if (presence.surveyed) {
            return;
        }
        presence.scale = 0;
        if (presence.walk != null) {
            surveyWalk(presence, presence.walk);
        } else if (presence.flying) {
            surveyFlight(presence);
        } else {
            presence.beginBox(presence.place.x, presence.place.y);
            presence.until = Walk.NEVER;
            presence.topSpeed = 0;
        }
        presence.scale +=
                Math.abs(presence.left) + Math.abs(presence.right) + Math.abs(presence.top) + Math.abs(presence.bottom);
        presence.surveyed = true;
    }

    private static void surveyWalk(Presence presence, Walk walk) {
        Route route = walk.route();
        int last = route.last(walk.leg());
        presence.beginBox(route.x(last), route.y(last));
        for (int corner = route.first(walk.leg()); corner != last; corner = Route.next(corner)) {
            presence.enclose(route.x(corner), route.y(corner));
        }
        presence.until = walk.endOf(walk.leg()) - 1;
        presence.topSpeed = walk.speed(); // No cost is below 1.
        presence.scale = route.effort(last);
    }

    /** Nothing bounds a motion's speed, so this steps the leg. Its last place is left out, because another leg begins there. */
    private void surveyFlight(Presence presence) {
        FlightState flight = store.read(presence.entity);
        DoubleArrayList trace = presence.trace != null ? presence.trace : new DoubleArrayList();
        presence.trace = trace;
        presence.traceTick = flight.tick;
        legs.trace(flight, presence.room(), trace);
        double longest = 0;
        presence.beginBox(trace.getDouble(0), trace.getDouble(1));
        for (int at = 2; at < trace.size(); at += 2) {
            double dx = trace.getDouble(at) - trace.getDouble(at - 2);
            double dy = trace.getDouble(at + 1) - trace.getDouble(at - 1);
            longest = Math.max(longest, dx * dx + dy * dy);
            presence.enclose(trace.getDouble(at), trace.getDouble(at + 1));
        }
        presence.until = presence.traceTick + trace.size() / 2 - 1;
        presence.topSpeed = Math.sqrt(longest);
    }
}
