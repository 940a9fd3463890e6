package dev.offstage.fidelity.internal.flights;

import static dev.offstage.fidelity.internal.flights.FlightStore.ARRIVING;
import static dev.offstage.fidelity.internal.flights.FlightStore.AT_END;
import static dev.offstage.fidelity.internal.flights.FlightStore.DOOMED;
import static dev.offstage.fidelity.internal.flights.FlightStore.FOLLOWING;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Ends legs. During movement each flight is anchored where its leg ended, in the next room if it left; then, with every
 * flight in its place, the arrivals phase tells the listeners.
 */
public final class Arrivals {
    /** A listener of the game's. */
    public interface Listener {
        /** Shows each of a tick's arrivals before any is announced. */
        void expect(LegEnd end);

        void arrived(LegEnd end);
    }

    private final World world;
    private final Simulation simulation;
    private final Trace trace;
    private final FlightStore store;
    private final RoomGraph graph;
    private final Legs legs;
    private final FlightReadAhead readAhead;
    private final Launches launches;
    private final Schedule schedule;
    private Listener[] listeners = {};

    /** This tick's, in stable-id order, are the first {@link #count}. The rest are spare. */
    private LegEnd[] pending = {};

    private int count;

    public Arrivals(
            World world,
            FlightStore store,
            RoomGraph graph,
            Legs legs,
            Launches launches,
            Schedule schedule,
            FlightReadAhead readAhead) {
        this.world = world;
        this.store = store;
        this.graph = graph;
        this.legs = legs;
        this.launches = launches;
        this.readAhead = readAhead;
        this.schedule = schedule;
        simulation = world.getSystem(Simulation.class);
        trace = world.getSystem(Kernel.class).trace();
    }

    public void addListener(Listener listener) {
        listeners = Arrays.copyOf(listeners, listeners.length + 1);
        listeners[listeners.length - 1] = listener;
    }

    /** Tells the listeners, and deletes the flights that are over. */
    void deliver() {
        for (Listener listener : listeners) {
            for (int i = 0; i < count; i++) {
                if (pending[i].ending != Ending.NOTHING) {
                    listener.expect(pending[i]);
                }
            }
        }
        for (int i = 0; i < count; i++) {
            readAhead.beforeArrival(pending, i, count);
            deliver(pending[i]);
        }
        count = 0;
    }

    /** Lets the flights fly on that a tick which did not finish has left waiting for their listeners. */
    void dismiss() {
        for (int i = 0; i < count; i++) {
            if (isArriving(pending[i].entity)) {
                flyOn(pending[i].entity);
            }
        }
        count = 0;
    }

    void endLegs(IntArrayList woken, long now) {
        if (pending.length < woken.size()) {
            LegEnd[] old = pending;
            pending = new LegEnd[2 * woken.size()];
            Arrays.setAll(pending, i -> i < old.length ? old[i] : new LegEnd());
        }
        for (int i = 0; i < woken.size(); i++) {
            int entity = woken.getInt(i);
            if (store.due(entity) == FlightState.WOKEN && store.isFlying(entity)) {
                endLeg(entity, now);
            }
        }
    }

    private void endLeg(int entity, long now) {
        LegEnd end = pending[count];
        end.entity = entity;
        end.cargo = store.cargo(entity);
        boolean following = store.is(entity, FOLLOWING);
        if (following && endFromRow(entity, end, now)) {
            end.expires = false;
        } else if (!following || !endFromCourse(entity, end, now)) {
            endFromLeg(entity, end, now);
        }
        if ((end.ending != Ending.NOTHING || end.expires) && store.isFlying(entity)) {
            store.change(entity, 0, end.ending.endsFlight() ? ARRIVING | DOOMED : ARRIVING);
            count++;
        }
    }

    /** The quickest way, for a light flight that meets the recipient that it set out for. */
    private boolean endFromRow(int entity, LegEnd end, long now) {
        Followers followers = store.followers;
        if (!isStill(followers.recipient(entity), followers.recipientStableId(entity))) {
            return false;
        }
        end.follow(followers.course(entity), Ending.SENSOR, followers.recipient(entity));
        followers.setTick(entity, now);
        store.change(entity, 0, AT_END);
        store.publish(entity);
        return true;
    }

    private boolean endFromCourse(int entity, LegEnd end, long now) {
        Course course = store.course(entity);
        if (!course.isCurrent() || (course.recipient >= 0 && !isStill(course.recipient, course.recipientStableId))) {
            return false;
        }
        end.follow(course, course.ending, course.recipient);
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
        launches.anchor(entity, to, leg.body, flight.resting || leg.ending == Leg.RESTED);
        if (to != from) {
            launches.enter(entity, to);
        }
    }

    private boolean isStill(int entity, long stableId) {
        return stableId != 0 && simulation.stableId(entity) == stableId && simulation.isAlive(entity);
    }

    private void deliver(LegEnd end) {
        trace.begin(Writer.ARRIVAL, end.ending, end.entity, end.recipient);
        if (end.ending != Ending.NOTHING) {
            announce(end);
        }
        if (end.expires && !end.ending.endsFlight() && isArriving(end.entity)) {
            end.expire();
            trace.begin(Writer.ARRIVAL, end.ending, end.entity, -1);
            announce(end);
        }
        if (!isArriving(end.entity)) {
            return;
        }
        if (end.ending.endsFlight()) {
            world.delete(end.entity);
        } else {
            flyOn(end.entity);
        }
    }

    /** Tells each listener in turn, until one takes the flight or removes the recipient. */
    private void announce(LegEnd end) {
        for (int i = 0; i < listeners.length && isArriving(end.entity); i++) {
            if (end.recipient < 0 || simulation.isAlive(end.recipient)) {
                end.cargo = store.cargo(end.entity); // an earlier listener may have changed it
                listeners[i].arrived(end);
            }
        }
    }

    /** False once the game has deleted, landed or relaunched it since its leg ended. */
    private boolean isArriving(int entity) {
        return store.is(entity, ARRIVING) && store.isFlying(entity);
    }

    private void flyOn(int entity) {
        if (store.is(entity, AT_END)) {
            store.followers.anchor(entity, store.course(entity), store.followers.tick(entity));
        }
        store.change(entity, ARRIVING | DOOMED | AT_END, 0);
        schedule.planLater(entity);
    }
}
