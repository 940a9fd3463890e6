package dev.offstage.fidelity;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.WatchedRooms;
import dev.offstage.fidelity.internal.meetings.Encounters;
import dev.offstage.fidelity.internal.meetings.MeetingRule;
import dev.offstage.fidelity.internal.meetings.Vicinity;
import dev.offstage.fidelity.internal.paths.Points;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.joml.Vector2dc;

/**
 * Tells the game when things come near each other, on the same tick at every level: walkers, flights, and whatever has been
 * {@linkplain Walkers#put put} somewhere. Inject it like any system, and use it on the world's thread.
 *
 * <p>The distance of two things is that of their centres at the end of a tick's movement: in a straight line if they are in one
 * room, and otherwise through one open door. Walls count only for {@link #inSight}. At exactly the radius
 * they are within it. Two in one room who close by more than the radius in a tick also meet if they were within it between two
 * ticks. Misuse is refused with an {@link OffstageException}.
 *
 * <p>Distance does not go across a room's edge or through a portal. Two who were within the radius only between two ticks
 * are together for that one tick. Where the two aspects are the same, a pair is told once, with the older entity first.
 *
 * <p>A room with physics tests each pair on every tick. An abstract room looks at an entity's pairs whenever it begins a
 * leg, and sleeps until the first tick on which an answer could change. For a flight that takes two passes through its leg,
 * if the room has somebody that it could meet.
 */
@SkipWire
@Passive
public final class Meetings extends BaseSystem {
    private final Rooms rooms;

    private Simulation simulation;
    private RoomGraph graph;
    private WatchedRooms watched;
    private Facets facets;
    private Vicinity vicinity;
    private Encounters encounters;

    Meetings(Rooms rooms) {
        this.rooms = rooms;
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        Assembly parts = rooms.assembly();
        simulation = parts.simulation;
        graph = parts.graph;
        watched = parts.watched;
        facets = parts.facets;
        vicinity = parts.vicinity;
        encounters = parts.encounters;
    }

    @Override
    protected void initialize() {
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /**
     * Declares a kind of meeting, of at most 32. Call it once, in {@code initialize()}. The aspects may be the same. A
     * change to an entity's components counts from the next tick.
     *
     * <p>A room may hold 1,048,576 of its pairs, which is 1,024 of each kind, or 1,448 of one. A tick that finds more runs to
     * its end without any meeting or parting, and then throws an {@link OffstageException}.
     *
     * <p>So does each later tick, until there are fewer. Nothing else of those ticks is lost, and the first good one finds
     * who is together then.
     *
     * @param name identifies it in saves
     * @param radius in the rooms' units, from 0 to 1e9
     * @throws OffstageException if the name is taken, or an aspect names a facet's component, which depends on the level
     */
    public Meeting between(String name, Aspect.Builder first, Aspect.Builder second, double radius) {
        return named(name, encounters.add(name, logical(name, first), logical(name, second), checked(radius), false));
    }

    /**
     * As {@link #between}, for two who also have to see each other: no wall of the room's {@linkplain
     * dev.offstage.fidelity.walking.PathFinder#isInSight floor} stands between them, or between either and the door that
     * joins them. They part when one comes to. A pair within the radius is tested on each tick on which one of them moves.
     *
     * <p>On a {@code TileGrid}, a line that grazes a wall's corner is blocked, and the tiles that the two stand on hide
     * nothing.
     */
    public Meeting inSight(String name, Aspect.Builder first, Aspect.Builder second, double radius) {
        return named(name, encounters.add(name, logical(name, first), logical(name, second), checked(radius), true));
    }

    /** As {@link #between}, where the second is a light flight whose cargo passes a pure test. No aspect matches a light flight. */
    public Meeting betweenLight(String name, Aspect.Builder first, LongPredicate cargo, double radius) {
        Objects.requireNonNull(cargo, "cargo");
        return named(name, encounters.add(name, logical(name, first), cargo, checked(radius)));
    }

    /**
     * Fills {@code out} with everything that is within a radius of a point now, in stable-id order, and returns it. It needs no
     * meeting to be declared. It asks all in the room where they are, and all behind any door within the radius; for a flight in an
     * abstract room that takes up to 256 steps.
     */
    public IntBag near(int room, Vector2dc point, double radius, IntBag out) {
        watched.requireAround(graph.require(room));
        return vicinity.near(graph.require(room), Points.checked(point), checked(radius), out);
    }

    private Aspect.Builder logical(String name, Aspect.Builder aspect) {
        Class<?> derived = facets.componentIn(aspect);
        if (derived != null) {
            throw new OffstageException("An aspect of the meeting '" + name + "' names " + derived.getSimpleName()
                    + ", which a facet adds, so who meets would depend on the level. Name logical components instead,"
                    + " such as those in the facet's own aspect.");
        }
        return aspect;
    }

    private Meeting named(String name, MeetingRule rule) {
        Meeting meeting = new Meeting(encounters, rule, watched);
        simulation.state().shared("meeting:" + name, meeting);
        return meeting;
    }

    private static double checked(double radius) {
        return Points.checkedDistance("radius", radius);
    }
}
