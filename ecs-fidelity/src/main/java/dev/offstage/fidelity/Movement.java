package dev.offstage.fidelity;

import dev.offstage.core.internal.cache.Prefetch;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * The movement phase. Stepped rooms step every body; in the others each flight sleeps until its leg ends. Both kinds
 * then end their legs through one {@link Schedule}.
 */
final class Movement {
    /** A room edited twice within this many ticks is stepped for as long again: cheaper than probing after each edit. */
    private static final int CHURN = 128;

    private final Stage stage;
    private final Schedule schedule;
    private final List<RoomNode> stepped = new ArrayList<>();
    private final Body body = new Body();
    private final Prefetch prefetch = new Prefetch();

    Movement(Stage stage) {
        this.stage = stage;
        schedule = new Schedule(stage);
    }

    void run(long now) {
        stage.arrivals.clear();
        stepRooms(now);
        schedule.planAll(now);
        schedule.endLegs(now);
        stage.collisions.resolve(stepped, now);
    }

    /** Starts stepping a room that now needs it. One that no longer does is found by the next movement phase. */
    void reconsider(RoomNode node) {
        if (!node.stepped && needsSteps(node)) {
            node.stepped = true;
            stepped.add(node);
        }
    }

    /** Begins a new leg from this body, now. */
    void anchor(int entity, Flight flight, RoomNode node, Body from) {
        flight.room = node.entity;
        flight.anchor(from, stage.now());
        stage.flightMarks.mark(entity);
        if (!node.stepped) {
            schedule.planLater(entity);
        }
    }

    /** Before a layout changes: brings the room's flights up to now under the old one, and anchors them there. */
    void beforeEdit(RoomNode node) {
        IntArrayList flights = stage.roster.flights(node);
        if (flights.isEmpty()) {
            return;
        }
        for (int i = 0; i < flights.size(); i++) {
            int entity = flights.getInt(i);
            Flight flight = stage.flight(entity);
            if (flight != null) {
                anchor(entity, flight, node, stage.legs.body(flight, node, stage.now(), body));
            }
        }
        if (node.lastEdit < stage.ticksRun && node.lastEdit > stage.ticksRun - CHURN) {
            node.churnUntil = stage.ticksRun + CHURN;
            reconsider(node);
        }
        node.lastEdit = stage.ticksRun;
    }

    /** Drops what is known of a flight's leg. */
    void restart(int entity, Flight flight, RoomNode node) {
        flight.forgetLeg();
        if (!node.stepped || flight.resting) {
            schedule.planLater(entity);
        }
    }

    void restartAll(RoomNode node) {
        IntArrayList flights = stage.roster.flights(node);
        for (int i = 0; i < flights.size(); i++) {
            int entity = flights.getInt(i);
            Flight flight = stage.flight(entity);
            if (flight != null) {
                restart(entity, flight, node);
            }
        }
    }

    /** Follows a restore. */
    void moveTo(long tick) {
        schedule.moveTo(tick);
    }

    private boolean needsSteps(RoomNode node) {
        return node.level != Level.ABSTRACT || node.collisions || stage.ticksRun < node.churnUntil;
    }

    private void stepRooms(long now) {
        int kept = 0;
        for (int i = 0; i < stepped.size(); i++) {
            RoomNode node = stepped.get(i);
            if (!node.removed && needsSteps(node)) {
                stepped.set(kept++, node);
            } else {
                node.stepped = false;
                planAllLater(node);
            }
        }
        while (stepped.size() > kept) {
            stepped.remove(stepped.size() - 1);
        }
        for (int i = 0; i < kept; i++) {
            stepAll(stepped.get(i), now);
        }
    }

    private void stepAll(RoomNode node, long now) {
        IntArrayList flights = stage.roster.flights(node);
        for (int i = 0; i < flights.size(); i++) {
            prefetch.read(Flight.touch(stage.flights.get(flights.getInt(i))));
        }
        for (int i = 0; i < flights.size(); i++) {
            int entity = flights.getInt(i);
            Flight flight = stage.flight(entity);
            if (flight != null && !flight.resting && stage.legs.step(flight, node, now)) {
                schedule.add(entity, flight, now);
            }
        }
    }

    private void planAllLater(RoomNode node) {
        IntArrayList flights = stage.roster.flights(node);
        for (int i = 0; i < flights.size(); i++) {
            schedule.planLater(flights.getInt(i));
        }
    }
}
