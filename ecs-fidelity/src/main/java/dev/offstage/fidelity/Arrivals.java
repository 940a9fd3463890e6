package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.memo.Leg;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ends legs. During movement each flight is anchored where its leg ended, in the next room if it left; then, with every
 * flight in its place, the arrivals phase tells the listeners.
 */
final class Arrivals {
    private final Stage stage;
    private final List<ArrivalListener> listeners = new ArrayList<>();
    private final Leg leg = new Leg();

    /** This tick's, in stable-id order, are the first {@link #count}. The rest are spare. */
    private final List<Arrival> pending = new ArrayList<>();

    private int count;

    Arrivals(Stage stage) {
        this.stage = stage;
    }

    void addListener(ArrivalListener listener) {
        listeners.add(listener);
    }

    void clear() {
        count = 0;
    }

    void endLeg(int entity, Flight flight, RoomNode from) {
        if (count == pending.size()) {
            pending.add(new Arrival());
        }
        Arrival arrival = pending.get(count);
        flight.readLeg(leg);
        boolean rested = flight.resting || leg.ending == Leg.RESTED;
        RoomNode to = route(stage.graph, from, leg, arrival);
        stage.movement.anchor(entity, flight, to, leg.body);
        if (rested) {
            flight.resting = true;
            stage.movement.restart(entity, flight, to);
        }
        if (to != from) {
            stage.roster.add(entity, to, true);
            stage.facets.update(entity);
        }
        if (arrival.happened || flight.expires <= flight.tick) {
            arrival.entity = entity;
            flight.arriving = true;
            flight.doomed = arrival.happened && arrival.kind.endsFlight();
            count++;
        }
    }

    /** Works out what a leg's ending means, into {@code out}. Moves the body to where it goes on, and returns that room. */
    static RoomNode route(RoomGraph graph, RoomNode from, Leg leg, Arrival out) {
        RoomNode to = null;
        out.happened = leg.ending != Leg.OPEN;
        out.recipient = -1;
        out.slot = Math.max(leg.ending, -1);
        if (leg.ending >= 0) {
            out.recipient = graph.recipient(from, leg.ending);
            to = out.recipient < 0 ? graph.teleport(from, leg.ending, leg.body) : null;
            out.kind = to == null ? Arrival.Kind.SENSOR : Arrival.Kind.PORTAL;
            out.happened = out.recipient >= 0 || to != null;
        } else if (leg.ending == Leg.EXITED) {
            to = graph.cross(from, leg.body);
            out.kind = to == null ? Arrival.Kind.LOST : Arrival.Kind.CROSSED;
        } else {
            out.kind = leg.ending == Leg.DESTROYED ? Arrival.Kind.DESTROYED : Arrival.Kind.RESTED;
        }
        RoomNode room = to == null ? from : to;
        out.fromRoom = from.entity;
        out.room = room.entity;
        out.body().set(leg.body);
        return room;
    }

    void deliver() {
        for (int l = 0; l < listeners.size(); l++) {
            ArrivalListener listener = listeners.get(l);
            for (int i = 0; i < count; i++) {
                if (pending.get(i).happened) {
                    listener.expect(pending.get(i));
                }
            }
        }
        for (int i = 0; i < count; i++) {
            Arrival arrival = pending.get(i);
            if (arrival.happened) {
                announce(arrival);
            }
            Flight flight = stillArriving(arrival.entity);
            if (flight != null && !flight.doomed && flight.expires <= stage.now()) {
                arrival.expire();
                announce(arrival);
                flight = stillArriving(arrival.entity);
            }
            if (flight != null) {
                flight.arriving = false;
                if (flight.doomed || flight.expires <= stage.now()) {
                    stage.world.delete(arrival.entity);
                }
            }
        }
    }

    /** Tells each listener in turn, until one takes the flight or removes the recipient. */
    private void announce(Arrival arrival) {
        for (int i = 0; i < listeners.size() && stillArriving(arrival.entity) != null; i++) {
            if (arrival.recipient < 0 || stage.simulation.isAlive(arrival.recipient)) {
                listeners.get(i).arrived(arrival);
            }
        }
    }

    /** The flight, unless the game has deleted, landed or relaunched it since its leg ended. */
    private @Nullable Flight stillArriving(int entity) {
        Flight flight = stage.flight(entity);
        return flight != null && flight.arriving ? flight : null;
    }
}
