package dev.offstage.fidelity.internal.flights;

import static dev.offstage.fidelity.internal.flights.FlightStore.ARRIVING;
import static dev.offstage.fidelity.internal.flights.FlightStore.DOOMED;
import static dev.offstage.fidelity.internal.flights.FlightStore.FOLLOWING;

import com.artemis.World;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.fidelity.Arrival.Kind;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.Arrays;

/**
 * Ends the legs of flights, and tells the arrival listeners. During movement each flight is anchored where its leg ended, in the next room if it left; then, with every
 * flight in its place, the arrivals phase tells the listeners.
 */
public final class Arrivals {
    private final World world;
    private final Entities entities;
    private final Trace trace;
    private final FlightStore store;
    private final RoomGraph graph;
    private final Legs legs;
    private final FlightReadAhead readAhead;
    private final Launches launches;
    private final Schedule schedule;
    private final Starts starts;
    private final LegEnd announced = new LegEnd();
    private Runnable[] listeners = {};

    /** The ends of this tick's woken flights, in stable-id order, are the first {@link #count}. The rest are spare. */
    private LegEnd[] pending = {};

    private int count;

    public Arrivals(
            World world,
            FlightStore store,
            RoomGraph graph,
            Legs legs,
            Launches launches,
            Schedule schedule,
            Starts starts,
            FlightReadAhead readAhead) {
        this.world = world;
        this.store = store;
        this.graph = graph;
        this.legs = legs;
        this.launches = launches;
        this.readAhead = readAhead;
        this.schedule = schedule;
        this.starts = starts;
        entities = world.getSystem(Kernel.class).entities();
        trace = world.getSystem(Kernel.class).trace();
    }

    /** The buffer that holds each arrival while the listeners hear of it. */
    public LegEnd announced() {
        return announced;
    }

    public void addListener(Runnable listener) {
        listeners = Arrays.copyOf(listeners, listeners.length + 1);
        listeners[listeners.length - 1] = listener;
    }

    /** How many legs have ended in this tick with something to tell, offers aside. */
    int count() {
        return count;
    }

    LegEnd pending(int index) {
        return pending[index];
    }

    /** Anchors the flights that the schedule has woken where their legs end. Its offers are there already. */
    void endLegs(long now) {
        DueList woken = schedule.woken;
        if (woken.size() == 0) {
            return;
        }
        if (pending.length < woken.size()) {
            LegEnd[] old = pending;
            pending = new LegEnd[2 * woken.size()];
            Arrays.setAll(pending, i -> i < old.length ? old[i] : new LegEnd());
        }
        readAhead.beforeEnding(woken);
        for (int i = 0; i < woken.size(); i++) {
            int entity = woken.entity(i);
            if (store.due(entity) == FlightState.WOKEN && store.isFlying(entity)) {
                endLeg(entity, woken.order(i), now);
            }
        }
    }

    /** Tells the listeners of the offers and the other ends, merged by stable id, and deletes the flights that are over. */
    void deliver() {
        DueList offers = schedule.offers;
        int next = 0;
        for (int i = 0; i < offers.size(); i++) {
            readAhead.beforeOffer(offers, i);
            while (next < count && pending[next].stableId < offers.order(i)) {
                deliverPending(next++);
            }
            deliverOffer(offers.entity(i));
        }
        while (next < count) {
            deliverPending(next++);
        }
        offers.clear();
        count = 0;
    }

    /** Lets the flights fly on that a tick which did not finish has left waiting for their listeners. */
    void dismiss() {
        for (int i = 0; i < schedule.offers.size(); i++) {
            dismiss(store.timetable.entity(schedule.offers.entity(i)));
        }
        for (int i = 0; i < count; i++) {
            dismiss(pending[i].entity);
        }
        schedule.offers.clear();
        count = 0;
    }

    private void dismiss(int entity) {
        if (store.isArriving(entity)) {
            flyOn(entity);
        }
    }

    private void endLeg(int entity, long stableId, long now) {
        LegEnd end = pending[count];
        end.entity = entity;
        end.stableId = stableId;
        if (!store.is(entity, FOLLOWING) || !endFromCourse(entity, end, now)) {
            endFromLeg(entity, end, now);
        }
        if (!store.isFlying(entity)) {
            return;
        }
        if (end.kind != null || end.expires) {
            end.cargo = store.cargo(entity);
            store.change(entity, 0, end.endsFlight() ? ARRIVING | DOOMED : ARRIVING);
            count++;
        } else if (store.is(entity, FOLLOWING)) {
            schedule.plan(entity);
        }
    }

    private boolean endFromCourse(int entity, LegEnd end, long now) {
        Course course = store.course(entity);
        if (!course.isCurrent()) {
            return false;
        }
        if (course.kind == Kind.CROSSED && starts.isSwept(course.next().room)) {
            return false;
        }
        end.follow(course, course.kind, course.recipient);
        end.expires = course.ticks == course.lifetime;
        launches.goOn(entity, course, now);
        return true;
    }

    private void endFromLeg(int entity, LegEnd end, long now) {
        FlightState flight = store.loosen(entity);
        RoomNode from = graph.require(flight.room);
        Leg leg = legs.whole(flight, from);
        RoomNode to = end.route(graph, from, leg);
        end.expires = flight.expires <= now;
        boolean resting = flight.resting || leg.ending == Leg.RESTED;
        if (end.kind == Kind.CROSSED && starts.isSwept(to)) {
            starts.note(entity, from, now); // This overwrites the leg.
        }
        launches.anchor(entity, to, end.body(), resting);
        if (to != from) {
            launches.enter(entity, to);
        }
    }

    private void deliverOffer(int index) {
        Timetable timetable = store.timetable;
        int entity = timetable.entity(index);
        if (store.isArriving(entity)) {
            announced.offer(entity, store.followers.course(entity), timetable.recipient(index), timetable.cargo(index));
            announce();
            dismiss(entity);
        }
    }

    private void deliverPending(int index) {
        readAhead.beforeArrival(pending, index, count);
        LegEnd end = announced.set(pending[index]);
        if (end.kind != null) {
            announce();
        }
        if (end.expires && !end.endsFlight() && store.isArriving(end.entity)) {
            end.expire();
            announce();
        }
        if (end.endsFlight() && store.isArriving(end.entity)) {
            world.delete(end.entity);
        } else {
            dismiss(end.entity);
        }
    }

    /** Tells each listener in turn, until one takes the flight or removes the recipient. */
    private void announce() {
        LegEnd end = announced;
        trace.begin(Writer.ARRIVAL, end.kind(), end.entity, end.recipient);
        for (int i = 0; i < listeners.length && store.isArriving(end.entity); i++) {
            if (end.recipient < 0 || entities.isAlive(end.recipient)) {
                if (!store.is(end.entity, FOLLOWING)) { // A listener that changes its cargo takes it off its course.
                    end.cargo = store.cargo(end.entity);
                }
                listeners[i].run();
            }
        }
    }

    private void flyOn(int entity) {
        store.flyOn(entity);
        schedule.plan(entity);
    }
}
