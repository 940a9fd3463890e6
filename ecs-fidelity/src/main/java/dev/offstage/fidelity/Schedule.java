package dev.offstage.fidelity;

import com.artemis.utils.BitVector;
import dev.offstage.core.internal.cache.Prefetch;
import dev.offstage.core.internal.time.DueList;
import dev.offstage.core.internal.time.TimingWheel;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** When legs end. Looks up the legs that have begun, and ends those that are due, in stable-id order. */
final class Schedule implements TimingWheel.Owner {
    private final Stage stage;
    private final TimingWheel wheel = new TimingWheel(this);

    /** Flights whose legs are looked up in the next movement phase. Most that arrive are gone by then. */
    private final IntArrayList unplanned = new IntArrayList();

    private final BitVector isUnplanned = new BitVector();
    private final IntArrayList woken = new IntArrayList();

    private final Prefetch prefetch = new Prefetch();
    private final IntArrayList likelyRecipients = new IntArrayList();

    Schedule(Stage stage) {
        this.stage = stage;
    }

    /** Follows a restore. The wake-ups of flights that it left alone still hold. */
    void moveTo(long tick) {
        wheel.moveTo(tick);
    }

    void planLater(int entity) {
        if (!isUnplanned.get(entity)) {
            isUnplanned.set(entity);
            unplanned.add(entity);
        }
    }

    void planAll(long now) {
        int[] entities = unplanned.elements();
        int living = 0;
        for (int i = 0; i < unplanned.size(); i++) {
            isUnplanned.unsafeClear(entities[i]);
            if (stage.simulation.isAlive(entities[i])) {
                entities[living++] = entities[i];
            }
        }
        unplanned.size(living);
        for (int i = 0; i < living; i++) {
            if (i % Prefetch.BATCH == 0) {
                prefetchUnplanned(i, Math.min(living, i + Prefetch.BATCH));
            }
            plan(unplanned.getInt(i), now);
        }
        unplanned.clear();
    }

    /** Has a flight's leg end at a tick that has not fired yet. */
    void add(int entity, Flight flight, long tick) {
        flight.due = tick;
        wheel.add(tick, stage.simulation.stableId(entity), entity, 0);
    }

    /** All are woken before any is ended, so that a facet's hook which asks about another flight cannot put it off. */
    void endLegs(long now) {
        wheel.fire(now);
        for (int i = 0; i < woken.size(); i++) {
            Flight flight = stage.flight(woken.getInt(i));
            RoomNode node = flight == null ? null : stage.graph.find(flight.room);
            if (flight != null && node != null && flight.due == Flight.WOKEN) {
                stage.arrivals.endLeg(woken.getInt(i), flight, node);
            }
        }
        woken.clear();
    }

    @Override
    public void expect(DueList due) {
        for (int i = 0; i < due.size(); i++) {
            prefetch.read(stage.simulation.stableId(due.entity(i)));
        }
        for (int i = 0; i < due.size(); i++) {
            prefetch.read(Flight.touch(stage.flights.get(due.entity(i))));
        }
        likelyRecipients.size(due.size());
        int[] recipients = likelyRecipients.elements();
        for (int i = 0; i < due.size(); i++) {
            Flight flight = stage.flights.get(due.entity(i));
            RoomNode node = flight == null ? null : stage.graph.find(flight.room);
            recipients[i] = flight == null || node == null ? 0 : node.lastRecipient(flight.legEnding);
        }
        for (int i = 0; i < due.size(); i++) {
            prefetch.read(stage.simulation.stableId(recipients[i]));
        }
    }

    @Override
    public boolean isDue(int entity, int key, long order, long tick) {
        Flight flight = stage.simulation.stableId(entity) == order ? stage.flight(entity) : null;
        return flight != null && flight.due == tick;
    }

    @Override
    public void wake(int entity, int key) {
        stage.flights.get(entity).due = Flight.WOKEN;
        woken.add(entity);
    }

    private void prefetchUnplanned(int from, int to) {
        for (int i = from; i < to; i++) {
            prefetch.read(Flight.touch(stage.flights.get(unplanned.getInt(i))));
        }
        for (int i = from; i < to; i++) {
            Flight flight = stage.flights.get(unplanned.getInt(i));
            RoomNode node = flight == null ? null : stage.graph.find(flight.room);
            if (flight != null && node != null && !node.stepped) {
                stage.legs.expect(flight, node);
            }
        }
        stage.legs.memo.prefetchExpected();
    }

    private void plan(int entity, long now) {
        Flight flight = stage.flight(entity);
        RoomNode node = flight == null ? null : stage.graph.find(flight.room);
        if (flight == null || node == null || flight.due != 0) {
            return;
        }
        if (flight.resting) {
            if (flight.expires != Flight.NEVER) {
                add(entity, flight, Math.max(now, flight.expires));
            }
        } else if (!node.stepped) {
            // Only an impure motion can find an end that has passed. The checker should report that, not hang on it.
            add(entity, flight, Math.max(now, stage.legs.lookUp(flight, node)));
        }
    }
}
