package dev.offstage.fidelity;

import com.artemis.utils.BitVector;
import dev.offstage.core.internal.TimingWheel;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The movement phase. Stepped rooms step every body; in the others each flight sleeps until its leg ends. Both kinds
 * then end their legs through one timing wheel, in stable-id order.
 */
final class Movement implements TimingWheel.Owner {
    /** A room edited twice within this many ticks is stepped for as long again: cheaper than probing after each edit. */
    private static final int CHURN = 128;

    private final Stage stage;
    private final TimingWheel wheel = new TimingWheel(this);
    private final List<RoomNode> stepped = new ArrayList<>();
    private final Body body = new Body();

    /** Flights whose legs are looked up in the next movement phase. Most that arrive are gone by then. */
    private final IntArrayList unplanned = new IntArrayList();

    private final BitVector isUnplanned = new BitVector();

    private final IntArrayList woken = new IntArrayList();

    /**
     * Takes the values of reads made only to fill the cache. Abstract rooms spend their time on cache misses, and in a
     * short loop the processor has many of those under way at once.
     */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    Movement(Stage stage) {
        this.stage = stage;
    }

    void run(long now) {
        stage.arrivals.clear();
        stepRooms(now);
        planAll(now);
        wheel.fire(now);
        endLegs();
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
            planLater(entity);
        }
    }

    /** Before a layout changes: brings the room's flights up to now under the old one, and anchors them there. */
    void beforeEdit(RoomNode node) {
        if (node.flights.isEmpty()) {
            return;
        }
        for (int i = 0; i < node.flights.size(); i++) {
            int entity = node.flights.getInt(i);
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
            planLater(entity);
        }
    }

    void restartAll(RoomNode node) {
        for (int i = 0; i < node.flights.size(); i++) {
            int entity = node.flights.getInt(i);
            Flight flight = stage.flight(entity);
            if (flight != null) {
                restart(entity, flight, node);
            }
        }
    }

    /** Follows a restore. The wake-ups of flights that it left alone still hold. */
    void moveTo(long tick) {
        wheel.moveTo(tick);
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
        for (int i = 0; i < node.flights.size(); i++) {
            fetch(stage.flight(node.flights.getInt(i)));
        }
        for (int i = 0; i < node.flights.size(); i++) {
            int entity = node.flights.getInt(i);
            Flight flight = stage.flight(entity);
            if (flight != null && !flight.resting && stage.legs.step(flight, node, now)) {
                schedule(entity, flight, now);
            }
        }
    }

    private void planAllLater(RoomNode node) {
        for (int i = 0; i < node.flights.size(); i++) {
            planLater(node.flights.getInt(i));
        }
    }

    private void planLater(int entity) {
        if (!isUnplanned.get(entity)) {
            isUnplanned.set(entity);
            unplanned.add(entity);
        }
    }

    private void planAll(long now) {
        for (int i = 0; i < unplanned.size(); i++) {
            Flight flight = stage.flight(unplanned.getInt(i));
            RoomNode node = flight == null ? null : stage.graph.find(flight.room);
            if (flight != null && node != null) {
                stage.legs.prefetch(flight, node);
            }
        }
        fetched += stage.legs.memo.prefetchAll();
        for (int i = 0; i < unplanned.size(); i++) {
            plan(unplanned.getInt(i), now);
        }
        unplanned.clear();
    }

    private void plan(int entity, long now) {
        isUnplanned.unsafeClear(entity);
        Flight flight = stage.flight(entity);
        RoomNode node = flight == null ? null : stage.graph.find(flight.room);
        if (flight == null || node == null || flight.due != 0) {
            return;
        }
        if (flight.resting) {
            if (flight.expires != Flight.NEVER) {
                schedule(entity, flight, Math.max(now, flight.expires));
            }
        } else if (!node.stepped) {
            // Only an impure motion can find an end that has passed. The checker should report that, not hang on it.
            schedule(entity, flight, Math.max(now, stage.legs.lookUp(flight, node)));
        }
    }

    private void schedule(int entity, Flight flight, long tick) {
        flight.due = tick;
        wheel.add(tick, stage.simulation.stableId(entity), entity, 0);
    }

    @Override
    public boolean isDue(int entity, int key, long order, long tick) {
        Flight flight = stage.simulation.stableId(entity) == order ? stage.flight(entity) : null;
        fetch(flight);
        return flight != null && flight.due == tick;
    }

    @Override
    public void wake(int entity, int key) {
        stage.flights.get(entity).due = Flight.WOKEN;
        woken.add(entity);
    }

    private void fetch(@Nullable Flight flight) {
        if (flight != null) {
            fetched += flight.tick + flight.due + flight.legData + flight.legEnding;
        }
    }

    private void endLegs() {
        for (int i = 0; i < woken.size(); i++) {
            Flight flight = stage.flights.get(woken.getInt(i));
            RoomNode node = stage.graph.find(flight.room);
            if (node != null && flight.legTicks > 0 && flight.legEnding >= 0) {
                fetched += stage.graph.recipient(node, flight.legEnding);
            }
        }
        for (int i = 0; i < woken.size(); i++) {
            fetched += stage.roster.prefetch(woken.getInt(i));
        }
        for (int i = 0; i < woken.size(); i++) {
            Flight flight = stage.flight(woken.getInt(i));
            RoomNode node = flight == null ? null : stage.graph.find(flight.room);
            if (flight != null && node != null && flight.due == Flight.WOKEN) {
                stage.arrivals.endLeg(woken.getInt(i), flight, node);
            }
        }
        woken.clear();
    }
}
