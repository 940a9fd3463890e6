package dev.offstage.fidelity;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.fidelity.internal.flights.Course;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.flights.FlightState;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.flights.Launches;
import dev.offstage.fidelity.internal.flights.Legs;
import dev.offstage.fidelity.internal.flights.Movement;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.WatchedRooms;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.paths.Router;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.rooms.Stamps;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.Membership;
import dev.offstage.fidelity.internal.wiring.Options;
import dev.offstage.fidelity.internal.wiring.RestoreUpdater;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.joml.Vector2dc;

/**
 * Launches entities, and says where they are and where they arrive, with the same results at every level. Inject it
 * like any system, and use it on the world's thread, during a tick or between ticks.
 *
 * <p>Misuse is refused with an {@link OffstageException} before anything changes: an unknown room, a dead entity, one
 * that is not flying, a body with a number that is not finite, or more flights than {@link
 * Fidelity.Builder#maxFlights}.
 *
 * <p>A flight's logical state is its <em>anchor</em>: a room, a tick and an exact body. A <em>leg</em> runs from there to
 * the next {@link Arrival}, and for 256 ticks at most. The flight then gets a new anchor, as it does when it is pushed and
 * when its room's layout for its motion changes. Arrivals are told in stable-id order, those of light and ordinary flights
 * together.
 */
@SkipWire
@Passive
public final class Flights extends BaseSystem {
    private static final int MAX_PREDICTION = 1 << 20;

    private final Rooms rooms;
    private final int motion;
    private final Body scratch = new Body();

    private Options options;
    private Simulation simulation;
    private Entities entities;
    private LayoutTable layouts;
    private Stamps stamps;
    private LayoutUsers users;
    private LegMemo memo;
    private Stepper stepper;
    private RoomGraph graph;
    private WatchedRooms watched;
    private FlightClock clock;
    private FlightStore store;
    private Roster roster;
    private Facets facets;
    private Legs legs;
    private Launches launches;
    private Movement movement;
    private Membership members;
    private Router router;
    private RestoreUpdater restores;
    private LaunchChecks checks;
    private LauncherCourses courses;

    Flights(Rooms rooms) {
        this(rooms, 0);
    }

    private Flights(Rooms rooms, int motion) {
        this.rooms = rooms;
        this.motion = motion;
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        Assembly parts = rooms.assembly();
        options = parts.options;
        simulation = parts.simulation;
        entities = parts.entities;
        layouts = parts.layouts;
        stamps = parts.stamps;
        users = parts.users;
        memo = parts.memo;
        stepper = parts.stepper;
        graph = parts.graph;
        watched = parts.watched;
        clock = parts.clock;
        store = parts.store;
        roster = parts.roster;
        facets = parts.facets;
        legs = parts.legs;
        launches = parts.launches;
        movement = parts.movement;
        members = parts.members;
        router = parts.router;
        restores = parts.restores;
        checks = new LaunchChecks(graph, store, options, users);
        courses = new LauncherCourses(graph, stamps, options.motions(), checks);
    }

    @Override
    protected void initialize() {
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /**
     * The same flights, but what it launches and predicts, and its launchers, move by the motion that was {@linkplain
     * Fidelity.Builder#motion(String, dev.offstage.fidelity.motion.Motion) added} under this name. Its listeners and
     * queries cover every motion. Get it once, in {@code initialize()}.
     *
     * <p>Slots, portals and edges are the room's, and serve every motion. Flights collide only with those of the same
     * motion; for the others, use {@link Meetings}.
     */
    public Flights using(String motion) {
        int index = users.named(motion);
        if (index == users.walkers()) {
            throw new OffstageException("Walkers are not launched. Use Walkers.put and Walkers.send.");
        }
        Flights view = new Flights(rooms, index);
        view.setWorld(world);
        return view;
    }

    /** The name of a flight's motion, which is empty for the main one. */
    public String motion(int entity) {
        return users.name(store.motion(flying(entity)));
    }

    /** Launches an entity with no limit on its life. */
    public void launch(int entity, int room, Body body) {
        launchFor(entity, room, body, Course.UNLIMITED);
    }

    /**
     * Puts an entity in flight from a copy of {@code body}, wherever it was before. It takes its first step in the next
     * movement phase. A light flight stays one, with its cargo.
     *
     * @param lifetime how many steps it may take, 1 or more, before it expires
     */
    public void launch(int entity, int room, Body body, int lifetime) {
        launchFor(entity, room, body, LaunchChecks.lifetime(lifetime));
    }

    /** As {@link #launch(int, int, Body, int)}, with a launcher's room, body and lifetime. */
    public void launch(int entity, Launcher launcher) {
        members.requireMovable(entity, "launch");
        Course course = courses.of(launcher);
        takeOff(entity);
        launcher.launchesOrdinary = !store.isLight(entity);
        launches.launch(entity, course, courses.leg);
    }

    /**
     * Creates a light flight, and returns its entity. It has both ids and its cargo, but no components other than its
     * {@linkplain Facet#ofLight facets}, which makes it cheaper than an ordinary flight while it is abstract.
     * Everything here works on it, and so does {@code World.delete}. A component that you give it is rewound and saved like any
     * other, but brings no facet with it until you call {@link #makeOrdinary}.
     *
     * <p>It is in {@code Aspect.all()} from its launch to its deletion, so tags, groups and links to it work, and a manager
     * that listens to that aspect costs some of the speed. A subscription that only excludes components never holds it,
     * since its facets would give the level away. {@code Timeline.valueAt} and {@code changes} read components and do not
     * see its path, but {@code Timeline.past()} does.
     *
     * @param cargo 64 bits for the game, such as a kind of item
     */
    public int launchLight(Launcher launcher, long cargo) {
        Course course = courses.of(launcher);
        int entity = createLight();
        launches.launchLight(entity, course, courses.leg, cargo);
        return entity;
    }

    /** As {@link #launchLight(Launcher, long)}, for a shot that differs from the others. */
    public int launchLight(int room, Body body, int lifetime, long cargo) {
        RoomNode node = checks.flyable(room, motion);
        LaunchChecks.body(body);
        LaunchChecks.lifetime(lifetime);
        int entity = createLight();
        launches.launchLight(entity, node, motion, body, lifetime, cargo);
        return entity;
    }

    /** A launcher of flights with no limit on their life. */
    public Launcher launcher(int room, Body body) {
        return new Launcher(
                checks.flyable(room, motion).stableId(),
                options.motions().code(motion),
                LaunchChecks.body(body),
                Course.UNLIMITED);
    }

    /** A launcher of flights that start from a copy of {@code body}, and may take {@code lifetime} steps. */
    public Launcher launcher(int room, Body body, int lifetime) {
        return new Launcher(
                checks.flyable(room, motion).stableId(),
                options.motions().code(motion),
                LaunchChecks.body(body),
                LaunchChecks.lifetime(lifetime));
    }

    /** Whether the entity is alive and is a light flight. Safe for any {@code int}. */
    public boolean isLight(int entity) {
        watched.require(entity);
        return store.isLight(entity);
    }

    /** A light flight's cargo. A deleted one keeps it until it is purged, and a release hook gets what its facet was made from. */
    public long cargo(int entity) {
        watched.require(entity);
        if (facets.isReleasingLight(entity)) {
            return facets.attachedCargo(entity);
        }
        boolean unpurged = simulation.stableId(entity) != 0 && !simulation.isAlive(entity);
        if (!isLight(entity) && !(unpurged && store.hasCargo(entity))) {
            throw new OffstageException(
                    "Entity " + entity + " is not a light flight, so it has no cargo. Check Flights.isLight first.");
        }
        return store.cargo(entity);
    }

    /**
     * Turns a light flight into an ordinary one, with the same ids, path and lifetime, so that it gets the facets
     * that go with its components. Its cargo is dropped. An ordinary flight stays as it is.
     */
    public void makeOrdinary(int entity) {
        if (isLight(flying(entity))) {
            members.makeOrdinary(entity);
        }
    }

    /** Turns an ordinary flight into a light one, or gives a light one other cargo. Its facets are made anew. */
    public void makeLight(int entity, long cargo) {
        members.makeLight(flying(entity), cargo);
    }

    /** Gives a flight a new velocity in the motion's units, where it is now. Its lifetime runs on. */
    public void push(int entity, double vx, double vy) {
        push(entity, body(entity, scratch).velocity(vx, vy));
    }

    /** As {@link #push(int, double, double)}. */
    public void push(int entity, Vector2dc velocity) {
        push(entity, velocity.x(), velocity.y());
    }

    /** Gives a flight a whole new state in its room. Its lifetime runs on. */
    public void push(int entity, Body body) {
        launches.anchor(entity, roomOf(entity), LaunchChecks.body(body), false);
    }

    /** Ends a flight and keeps the entity, as a resident of the room that it is in. A light one loses its cargo. */
    public void land(int entity) {
        rooms.join(entity, roomOf(entity).entity);
    }

    /** Whether the entity is alive and is a flight, ordinary or light, at rest or not. Safe for any {@code int}. */
    public boolean isFlying(int entity) {
        watched.require(entity);
        // The game's callbacks may ask in the middle of a restore, which has written only the component so far.
        if (restores.isWriting() && simulation.isAlive(entity)) {
            members.update(entity);
        }
        return store.isFlying(entity);
    }

    /** Fills {@code out} with a room's flights in stable-id order, and returns it. */
    public IntBag in(int room, IntBag out) {
        watched.requireRoom(graph.require(room));
        return roster.list(graph.require(room), false, out);
    }

    /**
     * Writes a flight's present state into {@code out}, and returns it. That is free in a room with physics, and takes
     * up to 256 steps in an abstract one.
     */
    public Body body(int entity, Body out) {
        RoomNode node = roomOf(entity);
        FlightState flight = node.isStepped() ? store.loosen(entity) : store.read(entity);
        return legs.body(flight, node, clock.now(), out);
    }

    /**
     * As {@link #body(int, Body)}, with the position moved towards a neighbouring tick's, for drawing. Looking ahead
     * takes one more step and stops short at a portal or an edge; looking back steps the leg again from its start.
     *
     * @param offset in ticks, from -1 to 1. To draw in step with a playhead, pass {@code playhead.alpha() - 1}.
     */
    public Body body(int entity, double offset, Body out) {
        if (!(offset >= -1 && offset <= 1)) {
            throw new OffstageException("The share of a tick must be from -1 to 1, not " + offset + ".");
        }
        body(entity, out);
        FlightState flight = store.read(entity);
        if (offset != 0 && !flight.resting) {
            RoomNode node = graph.require(flight.room);
            legs.moveBy(out, flight, node, clock.now(), offset);
        }
        return out;
    }

    /** Follows a launch made now, through portals and edges, to its first sensor or other end. Changes nothing. */
    public Prediction predict(int room, Body body, int maxTicks) {
        return predict(room, body, maxTicks, recipient -> true);
    }

    /**
     * As {@link #predict(int, Body, int)}, flying on through the recipients that {@code accepts} turns down.
     *
     * @param maxTicks from 1 to 1,048,576
     */
    public Prediction predict(int room, Body body, int maxTicks, IntPredicate accepts) {
        if (maxTicks < 1 || maxTicks > MAX_PREDICTION) {
            throw new OffstageException("A prediction takes 1 to " + MAX_PREDICTION + " ticks, not " + maxTicks + ".");
        }
        return Prediction.of(
                graph,
                stepper,
                clock.now(),
                checks.flyable(room, motion),
                motion,
                LaunchChecks.body(body),
                maxTicks,
                accepts);
    }

    /** Adds game logic for the ends of legs. Listeners run in the order of these calls. */
    public void onArrival(ArrivalListener listener) {
        Objects.requireNonNull(listener, "listener");
        Arrival arrival = new Arrival(movement.arrivals().announced());
        movement.arrivals().addListener(() -> listener.arrived(arrival));
    }

    /** Adds game logic for collisions, in rooms that have them. Listeners run in the order of these calls. */
    public void onCollision(CollisionListener listener) {
        movement.collisions().addListener(Objects.requireNonNull(listener, "listener"));
    }

    /** The counters as they stand. */
    public Counters counters() {
        return new Counters(graph, memo, stepper, router);
    }

    /** Forgets every remembered leg, path and layout. At any moment, that changes nothing but speed. */
    public void clearMemo() {
        memo.clear();
        stamps.renewAll();
        layouts.clear();
        router.clear();
    }

    private void launchFor(int entity, int room, Body body, int lifetime) {
        members.requireMovable(entity, "launch");
        RoomNode node = checks.flyable(room, motion);
        LaunchChecks.body(body);
        takeOff(entity);
        launches.launch(entity, node, motion, body, lifetime);
    }

    private void takeOff(int entity) {
        if (checks.isFull() && !isFlying(entity)) {
            throw checks.tooMany();
        }
        members.takeOff(entity);
    }

    private int createLight() {
        watched.requireAll();
        if (checks.isFull()) {
            throw checks.tooMany();
        }
        return entities.createLight();
    }

    private RoomNode roomOf(int flight) {
        return graph.require(store.room(flying(flight)));
    }

    private int flying(int entity) {
        if (!isFlying(entity)) {
            throw new OffstageException(
                    "Entity " + entity + " is not flying. Launch it, or check Flights.isFlying first.");
        }
        return entity;
    }
}
