package dev.offstage.fidelity.internal.flights;

import static dev.offstage.fidelity.internal.flights.FlightStore.FOLLOWING;
import static dev.offstage.fidelity.internal.flights.FlightStore.LIGHT;
import static dev.offstage.fidelity.internal.flights.FlightStore.LOOSE;
import static dev.offstage.fidelity.internal.flights.FlightStore.UNPLANNED;

import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.tick.TimingWheel;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** When legs end. Looks up the legs that have begun, and wakes the flights that are due, in stable-id order. */
public final class Schedule {
    private final FlightStore store;
    private final IdAllocator ids;
    private final RoomGraph graph;
    private final Legs legs;
    private final FlightReadAhead readAhead;
    private final TimingWheel wheel = new TimingWheel(this::isDue);

    /** Flights whose legs are looked up in the next movement phase. */
    private final IntArrayList unplanned = new IntArrayList();

    private final IntArrayList woken = new IntArrayList();

    public Schedule(FlightStore store, IdAllocator ids, RoomGraph graph, Legs legs, FlightReadAhead readAhead) {
        this.store = store;
        this.ids = ids;
        this.graph = graph;
        this.legs = legs;
        this.readAhead = readAhead;
    }

    /** Follows a restore or a jump. The wake-ups of flights that it left alone still hold. */
    void moveTo(long tick) {
        wheel.moveTo(tick);
    }

    /** No leg ends or begins before this tick, which is {@code Scheduled.NEVER} if none ever does. */
    long nextDue() {
        return unplanned.isEmpty() ? wheel.nextDue() : 0;
    }

    /** Forgets every wake-up. Each flight has to be restarted. */
    void clear() {
        wheel.clear();
        unplanned.forEach((int entity) -> store.change(entity, UNPLANNED, 0));
        unplanned.clear();
    }

    /** Has a flight's leg end at a tick that has not fired yet. */
    void add(int entity, FlightState flight, long tick) {
        flight.due = tick;
        wheel.add(tick, ids.slot(entity), entity, 0);
    }

    /** The same for a follower whose course is current, which counts as a leg found in the memo. */
    void addFollower(int entity, Course course) {
        legs.countHit();
        follow(entity, course);
    }

    void planLater(int entity) {
        if (!store.is(entity, UNPLANNED)) {
            store.change(entity, 0, UNPLANNED);
            unplanned.add(entity);
        }
    }

    /** If the motion throws, the flights that are left are planned in the next tick. */
    void planAll(long now) {
        for (int i = 0; i < unplanned.size(); i++) {
            readAhead.beforePlanning(unplanned, i);
            int entity = unplanned.getInt(i);
            if (store.is(entity, FOLLOWING) && store.due(entity) == 0) {
                planFollower(entity, now);
            }
            if (store.is(entity, LOOSE) && store.due(entity) == 0) {
                plan(entity, store.loosen(entity), now);
            }
            store.change(entity, UNPLANNED, 0);
        }
        unplanned.clear();
    }

    /**
     * The flights whose legs end now, in a list that the next call reuses. All are woken before any is ended, so that a
     * facet's hook which asks about another flight cannot put it off.
     */
    IntArrayList wake(long now) {
        woken.clear();
        DueList due = wheel.take(now);
        readAhead.beforeWaking(due);
        for (int i = 0; i < due.size(); i++) {
            int entity = due.entity(i);
            if (isDue(entity, 0, due.order(i), now)) {
                store.setDue(entity, FlightState.WOKEN);
                woken.add(entity);
            }
        }
        return woken;
    }

    private boolean isDue(int entity, int key, long order, long tick) {
        return store.due(entity) == tick && ids.slot(entity) == order;
    }

    private void follow(int entity, Course course) {
        wheel.add(store.followers.plan(entity, course, store.is(entity, LIGHT)), ids.slot(entity), entity, 0);
    }

    /** The flight stays on its course if every shot will have the same leg from there. */
    private void planFollower(int entity, long now) {
        Course course = store.course(entity);
        if (course.isCurrent()) {
            addFollower(entity, course);
        } else if (!course.room.isStepped()) {
            FlightState flight = store.read(entity);
            long end = legs.lookUp(flight, course.room);
            if (end >= now && legs.teach(course, flight)) {
                follow(entity, course);
            } else {
                add(entity, legs.copyLeg(flight, store.loosen(entity)), Math.max(now, end));
            }
        }
    }

    private void plan(int entity, FlightState flight, long now) {
        RoomNode node = graph.find(flight.room);
        if (flight.resting) {
            if (flight.expires != FlightState.NEVER) {
                add(entity, flight, Math.max(now, flight.expires));
            }
        } else if (node != null && !node.isStepped()) {
            // Only an impure motion can find an end that has passed. The checker should report that, not hang on it.
            add(entity, flight, Math.max(now, legs.lookUp(flight, node)));
        }
    }
}
