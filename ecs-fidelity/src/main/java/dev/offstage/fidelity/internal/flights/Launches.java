package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.rooms.Stamps;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/** Begins legs: anchors a flight now, puts it in its room, and sees that the end of its leg will be found. */
public final class Launches {
    private final FlightStore store;
    private final FlightClock clock;
    private final Roster roster;
    private final Stamps stamps;
    private final Schedule schedule;
    private final IntConsumer entered;

    /** {@code entered} hears of a flight that has come into a room where it may need facets, or from one where it had some. */
    public Launches(
            FlightStore store,
            FlightClock clock,
            Roster roster,
            Stamps stamps,
            Schedule schedule,
            IntConsumer entered) {
        this.store = store;
        this.clock = clock;
        this.roster = roster;
        this.stamps = stamps;
        this.schedule = schedule;
        this.entered = entered;
    }

    /** Puts an entity in flight from a body of its own. A light flight stays one. */
    public void launch(int entity, RoomNode node, int motion, Body from, int lifetime) {
        launch(entity, node, motion, from, lifetime, store.isLight(entity), store.cargo(entity));
    }

    /** As {@link #launch(int, RoomNode, int, Body, int)}, for an entity that has just been created as a light one. */
    public void launchLight(int entity, RoomNode node, int motion, Body from, int lifetime, long cargo) {
        launch(entity, node, motion, from, lifetime, true, cargo);
    }

    /** Puts an entity in flight on a launcher's course. A light flight stays one. */
    public void launch(int entity, Course course, KnownLeg leg) {
        store.follow(entity, course, leg.motion, clock.now(), store.isLight(entity), store.cargo(entity));
        store.publish(entity);
        if (stamps.isCurrent(leg.stamp)) {
            schedule.addFollower(entity, leg);
            roster.addSleepingFlight(entity, Stamps.roomNumber(leg.stamp));
            entered.accept(entity);
        } else {
            setOutUnplanned(entity, course);
        }
    }

    /**
     * The same for an entity that has just been created as a light one. While the leg is current its room is abstract, and
     * neither that nor the course is fetched.
     */
    public void launchLight(int entity, Course course, KnownLeg leg, long cargo) {
        if (stamps.isCurrent(leg.stamp)) {
            schedule.addNewFollower(entity, course, leg, clock.now(), cargo);
            roster.addNewSleepingFlight(entity, Stamps.roomNumber(leg.stamp));
        } else {
            store.follow(entity, course, leg.motion, clock.now(), true, cargo);
            store.publish(entity);
            setOutUnplanned(entity, course);
        }
    }

    /** Begins a new leg from this body. If the room is not the flight's old one, {@link #enter} it next. */
    public void anchor(int entity, RoomNode node, Body from, boolean resting) {
        store.loosen(entity).anchor(node.entity, clock.now(), from, resting);
        store.publish(entity);
        if (resting || !node.isStepped()) {
            store.planLater(entity);
        }
    }

    /** Drops what is known of the legs of a room's flights. */
    public void restartAll(RoomNode node) {
        IntArrayList flights = roster.flights(node);
        for (int i = 0; i < flights.size(); i++) {
            if (store.isFlying(flights.getInt(i))) {
                restart(flights.getInt(i));
            }
        }
    }

    /** Drops what is known of a flight's leg. */
    public void restart(int entity) {
        store.loosen(entity).forgetLeg();
        store.change(entity, FlightStore.ARRIVING | FlightStore.DOOMED, 0);
        store.planLater(entity);
    }

    /** Moves a follower from the end of its current course to the start of the next. The caller plans that leg. */
    void goOn(int entity, Course course, long now) {
        Course next = course.next();
        store.followers.anchor(entity, next, now);
        store.publish(entity);
        if (next.roomEntity == course.roomEntity) {
            return;
        }
        if (store.is(entity, FlightStore.LIGHT) && next.isCurrent()) {
            roster.addSleepingFlight(entity, Stamps.roomNumber(next.stamp));
        } else {
            enter(entity, next.room);
        }
    }

    void enter(int entity, RoomNode node) {
        roster.addFlight(entity, node);
        entered.accept(entity);
    }

    private void launch(int entity, RoomNode node, int motion, Body from, int lifetime, boolean light, long cargo) {
        store.begin(entity, Course.expiry(clock.now(), lifetime), light, cargo);
        store.setMotion(entity, motion);
        anchor(entity, node, from, false);
        enter(entity, node);
    }

    private void setOutUnplanned(int entity, Course course) {
        store.planLater(entity);
        enter(entity, course.room);
    }
}
