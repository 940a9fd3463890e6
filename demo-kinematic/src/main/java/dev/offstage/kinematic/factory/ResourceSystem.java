package dev.offstage.kinematic.factory;

import com.artemis.BaseSystem;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Launcher;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.component.Tally;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Brings resources into the air and takes them out of it. Every {@link Happening} passes through here. */
final class ResourceSystem extends BaseSystem {
    private final List<Happening.Listener> listeners = new ArrayList<>();

    @Derived
    private final List<IntPredicate> wishes = new ArrayList<>();

    @Derived
    private final IntBag crowd = new IntBag();

    @Derived
    private final Body body = new Body().radius(Resource.RADIUS);

    /** Logical state. */
    private int inAir;

    /** The first tick on which the limit on flights held back a launch, or 0. */
    @Derived
    private long overflowedAt;

    /** The rooms with collisions; null when they have to be found again. */
    @Derived
    private int @Nullable [] colliding;

    /** Logical state. */
    private int limit = Limits.FLIGHTS;

    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    private TallySystem tallies;

    @Override
    protected void initialize() {
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        tallies = world.getSystem(TallySystem.class);
        simulation = world.getSystem(Simulation.class);
        simulation.state().track("kinematic.resources", this, "inAir", "limit");
        simulation.addRestoreListener(restore -> colliding = null);
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    void listen(Happening.Listener listener) {
        listen(listener, machine -> true);
    }

    /** The same for a listener that can do without the happenings of some machines, whose places then need not be found. */
    void listen(Happening.Listener listener, IntPredicate wantsMachine) {
        listeners.add(listener);
        wishes.add(wantsMachine);
    }

    private boolean isWanted(int machine) {
        for (int i = 0; i < wishes.size(); i++) {
            if (machine < 0 || wishes.get(i).test(machine)) {
                return true;
            }
        }
        return false;
    }

    /** A launcher of resources, at a velocity in px/s. */
    Launcher launcher(int room, Point from, Point velocity) {
        body.at(from.x(), from.y()).velocity(velocity.x(), velocity.y());
        return flights.launcher(room, body, Resource.LIFETIME_TICKS);
    }

    /** Launches a resource, {@code stray} degrees off the launcher's aim. */
    void launch(int kind, int machine, Launcher launcher, double stray) {
        Tally tally = tallies.write(kind);
        tally.produced++;
        if (inAir >= limit) {
            tally.lost++;
            overflowedAt = overflowedAt == 0 ? simulation.tick() : overflowedAt;
            return;
        }
        if (stray == 0) {
            flights.launchLight(launcher, kind);
        } else {
            flights.launchLight(rooms.roomOf(machine), launcher.body(body).turn(stray), Resource.LIFETIME_TICKS, kind);
        }
        inAir++;
        if (isWanted(machine)) {
            tell(Happening.LAUNCHED, kind, rooms.roomOf(machine), machine, launcher.body(body));
        }
    }

    /** Keeps the books for the end of a leg. */
    void arrived(Happening what, Arrival arrival) {
        int kind = (int) arrival.cargo();
        if (what == Happening.DELIVERED) {
            world.delete(arrival.entity());
            inAir--;
        } else if (what == Happening.SPLATTED || what == Happening.VANISHED) {
            tallies.write(kind).lost++;
            inAir--;
        }
        if (isWanted(arrival.recipient())) {
            tell(what, kind, arrival.room(), arrival.recipient(), arrival.body());
        }
    }

    /** Writes off the resources of a room that is about to go. */
    void discardAllIn(int room) {
        IntBag doomed = flights.in(room, new IntBag());
        for (int i = 0; i < doomed.size(); i++) {
            tallies.write((int) flights.cargo(doomed.get(i))).lost++;
        }
        inAir -= doomed.size();
    }

    /** Call when the maps have changed. */
    void fitLimitsTo(long machines) {
        limit = (int) Math.min(Integer.MAX_VALUE, Math.max(Limits.FLIGHTS, machines * Limits.FLIGHTS_PER_MACHINE));
        colliding = null;
    }

    /** Forgets an overflow in ticks that were only run again. */
    void resetLimits() {
        overflowedAt = 0;
    }

    /** Complains of too many resources in the air. Call between ticks, so that the world is whole and can go on. */
    void checkLimits() {
        if (overflowedAt != 0) {
            throw new BadInputException("tick " + overflowedAt + ": more than the limit of " + limit
                    + " resources are in the air; make batches smaller or slower, or give them somewhere to land");
        }
        int room = crowdedRoom();
        if (room >= 0) {
            throw new BadInputException(
                    "tick " + simulation.tick() + ": more than the limit of " + Limits.COLLIDING_FLIGHTS
                            + " resources collide in room " + Words.quote(rooms.name(room))
                            + "; give them somewhere to land, or turn its collisions off");
        }
    }

    private int crowdedRoom() {
        if (inAir > Limits.COLLIDING_FLIGHTS) {
            if (colliding == null) {
                colliding =
                        IntStream.of(rooms.all()).filter(rooms::hasCollisions).toArray();
            }
            for (int room : colliding) {
                if (flights.in(room, crowd).size() > Limits.COLLIDING_FLIGHTS) {
                    return room;
                }
            }
        }
        return -1;
    }

    private void tell(Happening what, int kind, int room, int machine, Body body) {
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).on(what, kind, room, machine, body.x, body.y);
        }
    }
}
