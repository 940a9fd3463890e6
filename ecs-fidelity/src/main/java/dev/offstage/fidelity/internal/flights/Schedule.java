package dev.offstage.fidelity.internal.flights;

import static dev.offstage.fidelity.internal.flights.FlightStore.FOLLOWING;
import static dev.offstage.fidelity.internal.flights.FlightStore.LIGHT;
import static dev.offstage.fidelity.internal.flights.FlightStore.LOOSE;
import static dev.offstage.fidelity.internal.flights.FlightStore.UNPLANNED;

import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.core.internal.tick.TimingWheel;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Stamps;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Keeps track of when each flight's leg ends. Looks up the legs that have begun, and wakes the flights that are due, in stable-id order. A follower
 * waits in the {@link Timetable}, and a loose flight on a timing wheel.
 */
public final class Schedule implements Scheduled {
    /** This tick's followers that have reached the recipient that they set out for, by their index in the timetable. */
    final DueList offers = new DueList();

    /** This tick's other flights whose legs end. */
    final DueList woken = new DueList();

    /** Those of the offers that are ordinary flights. */
    private final IntArrayList ordinaryOffers = new IntArrayList();

    private final DueList strays = new DueList();
    private final FlightStore store;
    private final Timetable timetable;
    private final IdAllocator ids;
    private final Stamps stamps;
    private final RoomGraph graph;
    private final Legs legs;
    private final FlightReadAhead readAhead;
    private final TimingWheel wheel;

    /** The last tick whose flights have been woken. */
    private long last;

    public Schedule(
            FlightStore store, IdAllocator ids, Stamps stamps, RoomGraph graph, Legs legs, FlightReadAhead readAhead) {
        this.store = store;
        this.ids = ids;
        this.stamps = stamps;
        this.graph = graph;
        this.legs = legs;
        this.readAhead = readAhead;
        timetable = store.timetable;
        wheel = new TimingWheel(ids, (entity, key, order, tick) -> isDue(entity, tick));
    }

    @Override
    public long nextDue() {
        return store.unplanned.isEmpty() ? Math.min(timetable.nextAfter(last), wheel.nextDue()) : 0;
    }

    @Override
    public void jumped(long tick) {
        last = tick;
        wheel.moveTo(tick);
    }

    /** After a rebuild each flight has to be restarted, which also takes it out of the timetable. */
    @Override
    public void restored(long tick, boolean rebuild) {
        if (rebuild) {
            wheel.clear();
        }
        jumped(tick);
    }

    /** Has a loose flight's leg end at a tick that has not fired yet. */
    void add(int entity, FlightState flight, long tick) {
        flight.due = tick;
        wheel.add(tick, entity, 0);
    }

    /** The same for a follower whose leg is current, which counts as one found in the memo. */
    void addFollower(int entity, KnownLeg leg) {
        legs.countHit();
        follow(entity, leg);
    }

    /** Starts a light entity that has just been created on a leg that is current, which counts likewise. */
    void addNewFollower(int entity, Course course, KnownLeg leg, long tick, long cargo) {
        legs.countHit();
        store.followNew(entity, ids.slot(entity), course, leg, tick, cargo);
    }

    /** Sees that the end of a flight's leg will be found: at once if its course knows it, and else in the next movement. */
    void plan(int entity) {
        if (store.is(entity, FOLLOWING)
                && store.due(entity) == 0
                && store.course(entity).isCurrent()) {
            addFollower(entity, store.course(entity));
        } else {
            store.planLater(entity);
        }
    }

    /** If the motion throws, the flights that are left are planned in the next tick. */
    void planAll(long now) {
        IntArrayList unplanned = store.unplanned;
        for (int i = 0; i < unplanned.size(); i++) {
            readAhead.beforePlanning(unplanned, i);
            int entity = unplanned.getInt(i);
            if (store.is(entity, FOLLOWING) && store.due(entity) == 0) {
                planFollower(entity, now);
            }
            if (store.is(entity, LOOSE) && store.due(entity) == 0) {
                planLoose(entity, store.loosen(entity), now);
            }
            store.change(entity, UNPLANNED, 0);
        }
        unplanned.clear();
    }

    /**
     * Lists the flights whose legs end now, in {@link #offers} and {@link #woken}. All are woken before any is ended, so
     * that a facet's hook which asks about another flight cannot put it off.
     */
    void wake(long now) {
        last = now;
        offers.clear();
        woken.clear();
        int followers = timetable.take(now);
        if (followers > 0) {
            wakeFollowers(followers);
        }
        DueList loose = wheel.take(now);
        if (loose.size() > 0) {
            wakeLoose(loose, now);
        }
        woken.sort();
    }

    private void wakeFollowers(int count) {
        for (int i = 0; i < count; i++) {
            int entity = timetable.entity(i);
            if (isOffer(i)) {
                store.reachRecipient(entity);
                if (!store.is(entity, LIGHT)) {
                    ordinaryOffers.add(entity);
                }
                offers.add(timetable.stableId(i), i, 0);
            } else {
                store.followers.wake(entity);
                woken.add(timetable.stableId(i), entity, 0);
            }
        }
        offers.sortWith(strays); // Flights enter the timetable in stable-id order, but for their later legs.
        if (!ordinaryOffers.isEmpty()) {
            publishOrdinaryOffers();
        }
    }

    private void publishOrdinaryOffers() {
        readAhead.beforePublishing(ordinaryOffers);
        for (int i = 0; i < ordinaryOffers.size(); i++) {
            if (store.isFlying(ordinaryOffers.getInt(i))) {
                store.publish(ordinaryOffers.getInt(i));
            }
        }
        ordinaryOffers.clear();
    }

    private void wakeLoose(DueList due, long now) {
        for (int i = 0; i < due.size(); i++) {
            if (isDue(due.entity(i), now)) {
                store.loosen(due.entity(i)).due = FlightState.WOKEN;
                woken.add(due.order(i), due.entity(i), 0);
            }
        }
    }

    /** Whether a timetable's entry names a recipient that is still there, in a room that has not changed. */
    private boolean isOffer(int index) {
        return timetable.recipient(index) >= 0 && stamps.isCurrent(timetable.stamp(index));
    }

    private boolean isDue(int entity, long tick) {
        return store.is(entity, LOOSE) && store.due(entity) == tick;
    }

    private void follow(int entity, KnownLeg leg) {
        store.followers.schedule(entity, ids.slot(entity), leg, store.cargo(entity));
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

    private void planLoose(int entity, FlightState flight, long now) {
        RoomNode node = graph.find(flight.room);
        if (flight.resting) {
            if (flight.expires != NEVER) {
                add(entity, flight, Math.max(now, flight.expires));
            }
        } else if (node != null && !node.isStepped()) {
            // Only an impure motion can find an end that has passed. The checker should report that, not hang on it.
            add(entity, flight, Math.max(now, legs.lookUp(flight, node)));
        }
    }
}
