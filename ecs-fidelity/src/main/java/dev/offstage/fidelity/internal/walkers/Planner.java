package dev.offstage.fidelity.internal.walkers;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.paths.Goal;
import dev.offstage.fidelity.internal.paths.Route;
import dev.offstage.fidelity.internal.paths.Router;
import dev.offstage.fidelity.internal.paths.Traveller;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * Works out the way that a walker would take, from its place, its keys and its speed. Sending it and asking about it both go
 * through here, so they agree. It keeps the {@link Keyring} and {@link NearGoal} components, and changes no {@link Walk}.
 */
public final class Planner {
    private static final long[] NO_KEYS = {};

    private final Simulation simulation;
    private final RoomGraph graph;
    private final Roster roster;
    private final FlightClock clock;
    private final Router router;
    private final ComponentMapper<Walk> walks;
    private final ComponentMapper<Keyring> keyrings;
    private final ChangeMarks keyringMarks;
    private final ComponentMapper<NearGoal> nearGoals;
    private final ChangeMarks nearGoalMarks;
    private final Vector2d place = new Vector2d();

    public Planner(World world, RoomGraph graph, Roster roster, FlightClock clock, Router router) {
        this.graph = graph;
        this.roster = roster;
        this.clock = clock;
        this.router = router;
        simulation = world.getSystem(Simulation.class);
        walks = world.getMapper(Walk.class);
        keyrings = world.getMapper(Keyring.class);
        keyringMarks = simulation.marks(Keyring.class);
        nearGoals = world.getMapper(NearGoal.class);
        nearGoalMarks = simulation.marks(NearGoal.class);
    }

    /** Returns an entity's keys in ascending order, in an array that must not be changed. */
    public long[] keys(int entity) {
        return keyrings.has(entity) ? keyrings.get(entity).keys : NO_KEYS;
    }

    public void setKeys(int entity, long[] keys) {
        if (keys.length == 0) {
            keyrings.remove(entity);
        } else {
            keyrings.create(entity).keys =
                    Arrays.stream(keys).sorted().distinct().toArray();
        }
        keyringMarks.mark(entity);
    }

    /**
     * Returns the walk that a walker would be on if it were sent now, apart from its events, or null if there is no way. One
     * that is heading for this goal already keeps to its way if a new one would bring it there later.
     */
    public @Nullable Walk plan(int entity, Walk walk, RoomNode from, Goal goal, double speed) {
        Route route = route(entity, walk, from, goal, speed);
        Walk fresh = route == null ? null : Walk.settingOut(route, goal, clock.now(), speed);
        if (!walk.walking || !goal.equals(goalOf(entity, walk))) {
            return fresh;
        }
        Walk kept = atSpeed(walk, speed);
        return fresh != null && fresh.arrival() <= kept.arrival() ? fresh : kept;
    }

    /** Returns the resident with a place that a walker could get to soonest, of those that are wanted, or -1. */
    public int nearest(int entity, Walk walk, RoomNode from, double within, IntPredicate isWanted) {
        IdentityHashMap<RoomNode, List<Goal>> goals = new IdentityHashMap<>();
        Goal found = router.nearest(
                traveller(entity, walk, from, walk.speed),
                room -> goals.computeIfAbsent(room, unused -> goalsIn(room, entity, within, isWanted)));
        return found == null ? -1 : simulation.entity(found.order());
    }

    /** Returns a new route from where a walker is now, or null. */
    @Nullable
    Route route(int entity, Walk walk, RoomNode from, Goal goal, double speed) {
        return router.route(traveller(entity, walk, from, speed), goal);
    }

    /** Returns the goal of one that is walking, or null if its room is gone. */
    @Nullable
    Goal goalOf(int entity, Walk walk) {
        RoomNode room = graph.findByStableId(walk.route().room(walk.route().lastLeg()));
        NearGoal near = nearGoals.has(entity) ? nearGoals.get(entity) : null;
        return room == null
                ? null
                : near == null ? new Goal(room, walk.x, walk.y, 0) : new Goal(room, near.x, near.y, near.within);
    }

    /** Notes what {@link #goalOf} cannot tell from a walker's route, or with null that it has no goal. */
    void setGoal(int entity, @Nullable Goal goal) {
        if (goal != null && goal.within() > 0) {
            NearGoal near = nearGoals.create(entity);
            near.x = goal.x();
            near.y = goal.y();
            near.within = goal.within();
            nearGoalMarks.mark(entity);
        } else if (nearGoals.has(entity)) {
            nearGoals.remove(entity);
            nearGoalMarks.mark(entity);
        }
    }

    /** Returns a copy of a walk that is under way, going on at a speed from now. Its waits for delays take as many ticks as before. */
    Walk atSpeed(Walk walk, double speed) {
        Walk copy = new Walk().follow(walk);
        if (speed != walk.speed) {
            copy.effort = walk.effortAt((double) clock.now());
            copy.tick = clock.now();
            copy.speed = speed;
            copy.route = walk.route().withWaitsScaled(walk.leg, copy.effort, leg -> {
                Doorway doorway = doorwayOf(walk.route(), leg);
                return doorway == null || doorway.rule().delay() == 0
                        ? 1
                        : doorway.effort(speed) / doorway.effort(walk.speed);
            });
        }
        return copy;
    }

    boolean isAdmittedAllTheWay(int entity, Walk walk) {
        for (int leg = walk.leg; leg < walk.route().lastLeg(); leg++) {
            Doorway doorway = doorwayOf(walk.route(), leg);
            if (doorway == null || !doorway.admits(keys(entity))) {
                return false;
            }
        }
        return true;
    }

    private Traveller traveller(int entity, Walk walk, RoomNode from, double speed) {
        walk.placeNow(clock.now(), place);
        Traveller who = new Traveller(from, place.x, place.y, keys(entity), speed);
        if (walk.walking && walk.route().hasWait(walk.leg)) {
            double behind = walk.effortAt((double) clock.now());
            Doorway doorway = doorwayOf(walk.route(), walk.leg);
            if (doorway != null && behind >= walk.route().waitStart(walk.leg)) {
                who.waitAt(doorway, atSpeed(walk, speed).route().end(walk.leg) - behind);
            }
        }
        return who;
    }

    /** Returns the doorway that ends a leg, or null if its door has been deleted. */
    private @Nullable Doorway doorwayOf(Route route, int leg) {
        Doorway first = graph.doorways().find(simulation.entity(route.door(leg)));
        int end = route.last(leg);
        return first == null
                        || (first.from.stableId() == route.room(leg)
                                && first.x == route.x(end)
                                && first.y == route.y(end))
                ? first
                : graph.doorways().get(first.index ^ 1);
    }

    private List<Goal> goalsIn(RoomNode room, int asker, double within, IntPredicate isWanted) {
        List<Goal> goals = new ArrayList<>(0);
        IntList residents = room.residents();
        for (int i = 0; i < residents.size(); i++) {
            int other = residents.getInt(i);
            if (other != asker && walks.has(other) && roster.isMember(other) && isWanted.test(other)) {
                walks.get(other).placeNow(clock.now(), place);
                goals.add(new Goal(room, place.x + 0.0, place.y + 0.0, within, simulation.stableId(other)));
            }
        }
        return goals;
    }
}
