package dev.offstage.fidelity;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.levels.WatchedRooms;
import dev.offstage.fidelity.internal.meetings.Tracks;
import dev.offstage.fidelity.internal.paths.Goal;
import dev.offstage.fidelity.internal.paths.Points;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.walkers.Doors;
import dev.offstage.fidelity.internal.walkers.Planner;
import dev.offstage.fidelity.internal.walkers.Replanner;
import dev.offstage.fidelity.internal.walkers.Walk;
import dev.offstage.fidelity.internal.walkers.WalkEvents;
import dev.offstage.fidelity.internal.walkers.Walks;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.Membership;
import dev.offstage.fidelity.internal.wiring.RestoreUpdater;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.WalkEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * Gives residents a place in their room, and walks them to other places, through doors, with the same results at every
 * level. A walk costs nothing between doors. Inject this like any system, and use it on the world's thread, during a
 * tick or between ticks.
 *
 * <p>Points are in their room's coordinates, within ±1e9. They are copied, and your vectors are never kept. A speed is
 * in those units <em>per tick</em> on ground of cost 1, from 1e-6 to 1e9. Misuse is refused with an {@link
 * OffstageException} before anything changes: an unknown room or door, a dead entity, one that has no place, or a
 * number out of range.
 */
@SkipWire
@Passive
public final class Walkers extends BaseSystem {
    private final Rooms rooms;

    private Simulation simulation;
    private LayoutUsers users;
    private RoomGraph graph;
    private WatchedRooms watched;
    private FlightClock clock;
    private Roster roster;
    private LevelPolicy policy;
    private Membership members;
    private WalkEvents events;
    private Planner planner;
    private Walks walks;
    private Replanner replanner;
    private Tracks tracks;
    private Doors doors;
    private RestoreUpdater restores;

    Walkers(Rooms rooms) {
        this.rooms = rooms;
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        Assembly parts = rooms.assembly();
        simulation = parts.simulation;
        users = parts.users;
        graph = parts.graph;
        watched = parts.watched;
        clock = parts.clock;
        roster = parts.roster;
        policy = parts.policy;
        members = parts.members;
        events = parts.events;
        planner = parts.planner;
        walks = parts.walks;
        replanner = parts.replanner;
        tracks = parts.tracks;
        doors = parts.doors;
        restores = parts.restores;
    }

    @Override
    protected void initialize() {
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /**
     * Stands an entity at a point of a room, wherever it was before, and makes it a resident there. It has that place,
     * and can meet others, until it is launched, leaves, or joins another room. The room needs no floor for this.
     */
    public void put(int entity, int room, Vector2dc point) {
        members.requireMovable(entity, "place");
        RoomNode node = graph.require(room);
        walks.put(entity, Points.checked(point).x() + 0.0, point.y() + 0.0);
        members.reside(node, entity);
    }

    /**
     * Sends an entity from where it is to a point of any room, by the quickest way through the doors that admit it, in place
     * of any earlier goal. It takes its first step in the next movement phase. Sending it again to the goal that it has, at
     * the same speed, never makes it arrive later.
     *
     * @return whether there is a way. If not, it stands still, and {@link WalkEvent#UNREACHABLE} is told.
     */
    public boolean send(int entity, int room, Vector2dc goal, double speed) {
        return walks.send(entity, placed(entity), roomOf(entity), goal(room, goal, 0), checked(speed));
    }

    /** As {@link #send(int, int, Vector2dc, double)}, at the speed that it was last given. */
    public boolean send(int entity, int room, Vector2dc goal) {
        return send(entity, room, goal, lastSpeed(entity));
    }

    /**
     * As {@link #send(int, int, Vector2dc)}, to any place in that room that is within a distance of the point. The distance
     * is a straight line, whatever walls it crosses, so the point may be on a solid tile.
     */
    public boolean sendWithin(int entity, int room, Vector2dc point, double distance) {
        return walks.send(entity, placed(entity), roomOf(entity), goal(room, point, distance), lastSpeed(entity));
    }

    /** As {@link #sendWithin(int, int, Vector2dc, double)}, for where another entity stands, walks or flies now. It does not follow that. */
    public boolean sendWithin(int entity, int target, double distance) {
        watched.requireAll();
        Vector2d point = new Vector2d();
        if (!roster.isMember(target) || !tracks.placeOf(target, roomOf(target), point)) {
            throw noPlace(target);
        }
        return sendWithin(entity, roomOf(target).entity, point, distance);
    }

    /** Whether {@link #send} would find a way now. It changes nothing, and the entity needs no speed. */
    public boolean canReach(int entity, int room, Vector2dc goal) {
        return ticksTo(entity, room, goal, speed(entity) == 0 ? 1 : speed(entity)) >= 0;
    }

    /**
     * How long a walk would take: {@link #arrivalTick} after that {@link #send}, less the present tick; or -1 if there is no
     * way. It changes nothing.
     */
    public long ticksTo(int entity, int room, Vector2dc goal, double speed) {
        return ticksOf(planner.plan(entity, placed(entity), roomOf(entity), goal(room, goal, 0), checked(speed)));
    }

    /** As {@link #ticksTo(int, int, Vector2dc, double)}, at the speed that it was last given. */
    public long ticksTo(int entity, int room, Vector2dc goal) {
        return ticksTo(entity, room, goal, lastSpeed(entity));
    }

    /** As {@link #ticksTo(int, int, Vector2dc)}, for {@link #sendWithin(int, int, Vector2dc, double)}. */
    public long ticksToWithin(int entity, int room, Vector2dc point, double distance) {
        return ticksOf(
                planner.plan(entity, placed(entity), roomOf(entity), goal(room, point, distance), lastSpeed(entity)));
    }

    /**
     * Returns the other entity with a {@linkplain #put place} that this one could walk to soonest, at its speed, or -1 if it
     * can reach none. Of two that are equally near it returns the older. This is one search, which goes no further than the
     * answer, and changes nothing.
     *
     * <p>The test cannot start another search.
     *
     * @param isWanted says which entities count, such as a mapper's {@code has}. It must be pure: it is asked about those in
     *     the rooms that the search enters, in any order.
     */
    public int nearest(int entity, IntPredicate isWanted) {
        return nearest(entity, 0, isWanted);
    }

    /** As {@link #nearest(int, IntPredicate)}, by the time to get {@linkplain #sendWithin(int, int, double) within a distance} of each. */
    public int nearest(int entity, double distance, IntPredicate isWanted) {
        watched.requireAll();
        lastSpeed(entity);
        return planner.nearest(
                entity,
                placed(entity),
                roomOf(entity),
                Points.checkedDistance("distance", distance),
                Objects.requireNonNull(isWanted, "isWanted"));
    }

    /** Changes an entity's speed from the next movement phase on. It keeps to its way. */
    public void setSpeed(int entity, double speed) {
        walks.setSpeed(entity, placed(entity), checked(speed));
    }

    /** The speed that it was last given, or 0. */
    public double speed(int entity) {
        return placed(entity).speed();
    }

    /** Has an entity stand where it is. */
    public void stop(int entity) {
        walks.stop(entity, placed(entity));
    }

    /** Whether the entity is alive and has been {@linkplain #put put} somewhere. Safe for any {@code int}. */
    public boolean hasPlace(int entity) {
        watched.require(entity);
        return walks.find(entity) != null && (roster.isMember(entity) || restores.isWriting());
    }

    /** Whether the entity is alive and on its way. Safe for any {@code int}. */
    public boolean isWalking(int entity) {
        return hasPlace(entity) && placed(entity).isWalking();
    }

    /** The tick on which it will arrive, unless the game or an edit changes its way; -1 if it is not walking. */
    public long arrivalTick(int entity) {
        Walk walk = placed(entity);
        return walk.isWalking() ? walk.arrival() : -1;
    }

    /** Writes where an entity is now into {@code out}, and returns it. {@link Rooms#roomOf} returns the room. */
    public Vector2d position(int entity, Vector2d out) {
        placed(entity).placeNow(clock.now(), out);
        return out;
    }

    /**
     * Writes where an entity is on any tick, or between two, into {@code out}, and returns the room that it is in then.
     * This goes by its present walk, or the one that it arrived by. For ticks before it set out or last changed its
     * speed, it returns the place where it did so. The room is -1 if it has been removed since.
     *
     * @param tick to draw in step with a playhead, {@code simulation.tick() + playhead.alpha() - 1}
     */
    public int positionAt(int entity, double tick, Vector2d out) {
        if (Double.isNaN(tick)) {
            throw new OffstageException("A tick must be a number, not NaN.");
        }
        long room = placed(entity).place(tick, out);
        return room == 0 ? roomOf(entity).entity : simulation.entity(room);
    }

    /** Writes an entity's velocity, per tick, into {@code out}, and returns it. */
    public Vector2d velocity(int entity, Vector2d out) {
        return placed(entity).velocity(now(), out);
    }

    /**
     * The rest of an entity's way, as a line for each room that it has yet to cross: from where it is, by its corners,
     * to a door or to its goal. The list is new, and empty if the entity is not walking.
     */
    public List<List<Vector2dc>> path(int entity) {
        return placed(entity).path(now());
    }

    /** The rooms of the lines of {@link #path}: the one that it is in first, and that of its goal last. */
    public int[] pathRooms(int entity) {
        return Arrays.stream(placed(entity).rooms(now()))
                .mapToInt(simulation::entity)
                .toArray();
    }

    /**
     * Adds game logic for an event, which gets the walker. Events are told in the arrivals phase, after meetings and
     * flights, in stable-id order; those that come about later in a tick, or between ticks, wait for the next. Sending,
     * stopping or putting a walker withdraws what it had yet to tell of its last walk.
     */
    public void on(WalkEvent event, IntConsumer listener) {
        events.addListener(event, Objects.requireNonNull(listener, "listener"));
    }

    /**
     * Creates an open door that joins a point of one room with a point of another, both ways, and returns its entity.
     * It has no {@linkplain #setRule rule}. The two rooms are neighbours. A door is deleted with either of them, or with {@code
     * World.delete}. While one of its points is off the floor or in a wall, nobody walks through it.
     */
    public int door(int room, Vector2dc point, int otherRoom, Vector2dc otherPoint) {
        watched.requireAll();
        int door = doors.create(
                graph.require(room), Points.checked(point), graph.require(otherRoom), Points.checked(otherPoint));
        policy.graphChanged();
        return door;
    }

    /**
     * Opens or shuts a door. Those who were to pass one that shuts look for another way at once. Nobody changes way for
     * one that opens.
     */
    public void setOpen(int door, boolean open) {
        watched.requireAll();
        doors.setOpen(doorway(door), open);
    }

    /** Whether a door is open. */
    public boolean isOpen(int door) {
        return doorway(door).isOpen();
    }

    /**
     * Gives a door a rule in place of the one that it had. Those who were to pass it react as to a door that shuts, if it no
     * longer admits them or now takes another time. A walker waits out a cost or a delay in front of the door. Meetings
     * through a door do not depend on its rule.
     *
     * <p>A wait that has begun goes on through edits and new orders that lead through the same door.
     */
    public void setRule(int door, DoorRule rule) {
        watched.requireAll();
        doors.setRule(doorway(door), Objects.requireNonNull(rule, "rule"));
    }

    /** A door's rule. */
    public DoorRule rule(int door) {
        return doorway(door).rule();
    }

    /**
     * Gives an entity {@linkplain DoorRule#lockedTo keys}, in place of those that it had. It keeps them wherever it goes, and
     * needs no place. If a door on its way no longer admits it, it reacts as to a door that shuts.
     */
    public void setKeys(int entity, long... keys) {
        members.requireLogical(entity, "give keys to");
        planner.setKeys(entity, keys);
        replanner.replanIfLockedOut(entity);
    }

    /** An entity's keys in ascending order, in a new array. */
    public long[] keys(int entity) {
        members.requireLogical(entity, "read the keys of");
        return planner.keys(entity).clone();
    }

    /** A room's doors, open or shut, in the order of creation. */
    public int[] doors(int room) {
        return Arrays.stream(graph.doorways().of(graph.require(room)))
                .mapToInt(Doorway::entity)
                .distinct()
                .toArray();
    }

    /**
     * Writes the point of one end of a door into {@code out}, and returns its room.
     *
     * @param end 0 for the room that {@link #door} was given first, or 1 for the other
     */
    public int doorEnd(int door, int end, Vector2d out) {
        if (end != 0 && end != 1) {
            throw new OffstageException("A door has the ends 0 and 1, not " + end + ".");
        }
        Doorway doorway = graph.doorways().get(doorway(door).index + end);
        out.set(doorway.x, doorway.y);
        return doorway.from.entity;
    }

    private Goal goal(int room, Vector2dc point, double distance) {
        RoomNode node = graph.require(room);
        if (node.layout(users.walkers()) == null) {
            throw new OffstageException("Room " + node.name + " has no floor to walk on. Give it a "
                    + users.types().get(users.walkers()).getName() + " with Rooms.setLayout.");
        }
        return new Goal(
                node, Points.checked(point).x() + 0.0, point.y() + 0.0, Points.checkedDistance("distance", distance));
    }

    private double lastSpeed(int entity) {
        if (speed(entity) == 0) {
            throw new OffstageException(
                    "Entity " + entity + " has no speed yet. Pass one, or call Walkers.setSpeed first.");
        }
        return speed(entity);
    }

    private long ticksOf(@Nullable Walk planned) {
        return planned == null ? -1 : planned.arrival() - simulation.tick();
    }

    private static double checked(double speed) {
        if (!(speed >= 1e-6 && speed <= 1e9)) {
            throw new OffstageException(
                    "A speed must be from 1e-6 to 1e9 units a tick, not " + speed + ". To halt, call Walkers.stop.");
        }
        return speed;
    }

    private double now() {
        return (double) clock.now();
    }

    private Walk placed(int entity) {
        watched.require(entity);
        Walk walk = walks.find(entity);
        if (walk == null) {
            throw noPlace(entity);
        }
        return walk;
    }

    private RoomNode roomOf(int entity) {
        RoomNode node = roster.roomOf(entity);
        if (node == null) {
            throw noPlace(entity);
        }
        return node;
    }

    private Doorway doorway(int door) {
        Doorway doorway = graph.doorways().find(door);
        if (doorway == null) {
            throw new OffstageException(
                    "Entity " + door + " is not a door, or has been deleted. Pass an id from Walkers.door.");
        }
        return doorway;
    }

    private OffstageException noPlace(int entity) {
        if (roster.isMember(entity) && world.getSystem(Flights.class).isFlying(entity)) {
            return new OffstageException("Entity " + entity + " is flying, and so has no place to walk from. Ask"
                    + " Flights.body where it is, or end its flight with Walkers.put.");
        }
        return new OffstageException("Entity " + entity
                + " has no place, or has been deleted. Give it one with Walkers.put, or check Walkers.hasPlace first.");
    }
}
