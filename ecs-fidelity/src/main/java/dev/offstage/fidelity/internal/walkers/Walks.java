package dev.offstage.fidelity.internal.walkers;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.core.internal.tick.TimingWheel;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.paths.Goal;
import dev.offstage.fidelity.internal.paths.Route;
import dev.offstage.fidelity.internal.rooms.Moves;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.WalkEvent;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Writes the {@link Walk} components, and keeps a wake-up for the end of each walker's leg. */
public final class Walks implements Scheduled {
    private final Simulation simulation;
    private final ComponentMapper<Walk> walks;
    private final ChangeMarks marks;
    private final FlightClock clock;
    private final Planner planner;
    private final WalkEvents events;
    private final Moves moves;
    private final RouteIndex index = new RouteIndex(this::routeOf);
    private final TimingWheel wheel;
    private final Vector2d here = new Vector2d();

    public Walks(World world, FlightClock clock, Planner planner, WalkEvents events, Moves moves) {
        this.clock = clock;
        this.planner = planner;
        this.events = events;
        this.moves = moves;
        simulation = world.getSystem(Simulation.class);
        walks = world.getMapper(Walk.class);
        marks = simulation.marks(Walk.class);
        wheel = new TimingWheel(world.getSystem(Kernel.class).entities().allocator(), this::isDue);
    }

    /** The state of a living entity that has a place. Safe for any {@code int}. */
    public @Nullable Walk find(int entity) {
        return simulation.isAlive(entity) && walks.has(entity) ? walks.get(entity) : null;
    }

    /** Stands an entity at a point. The caller puts it in the room. */
    public void put(int entity, double x, double y) {
        Walk walk = walks.create(entity);
        events.withdraw(entity, walk);
        stand(entity, walk, x, y);
    }

    /** Takes an entity's place away, if it has one. */
    public void drop(int entity) {
        if (walks.has(entity)) {
            walks.remove(entity);
            planner.setGoal(entity, null);
            events.forget(entity);
            moves.moved(entity);
        }
    }

    public void stop(int entity, Walk walk) {
        walk.placeNow(clock.now(), here);
        put(entity, here.x, here.y);
    }

    /** Sends a walker from where it is now, and returns whether there is a way. Nothing has changed if the finder throws. */
    public boolean send(int entity, Walk walk, RoomNode from, Goal goal, double speed) {
        Walk planned = planner.plan(entity, walk, from, goal, speed);
        events.withdraw(entity, walk);
        setOut(entity, walk, goal, planned);
        walk.speed = speed;
        return planned != null;
    }

    public void setSpeed(int entity, Walk walk, double speed) {
        if (speed == walk.speed) {
            return;
        }
        if (walk.walking) {
            walk.follow(planner.atSpeed(walk, speed));
        } else {
            stand(entity, walk, walk.x, walk.y); // The way that it came by no longer says where it was.
        }
        walk.speed = speed;
        changed(entity, walk);
    }

    @Override
    public long nextDue() {
        return events.isWaiting() ? 0 : wheel.nextDue();
    }

    @Override
    public void jumped(long tick) {
        wheel.moveTo(tick);
    }

    @Override
    public void restored(long tick, boolean rebuild) {
        if (rebuild) {
            wheel.clear();
        }
        wheel.moveTo(tick);
    }

    /** Makes what is derived agree with the entity's component, if it has one. */
    public void update(int entity) {
        Walk walk = find(entity);
        if (walk != null) {
            events.update(entity, walk);
            index.routeChanged(entity);
            schedule(entity, walk);
        }
    }

    /** Puts a walker on the new route that an edit has made it look for. The route is null if there is none. */
    void replan(int entity, Walk walk, @Nullable Goal goal, @Nullable Route route, WalkEvent cause) {
        events.add(entity, walk, cause);
        setOut(
                entity,
                walk,
                goal,
                goal == null || route == null ? null : Walk.settingOut(route, goal, clock.now(), walk.speed));
    }

    RouteIndex index() {
        return index;
    }

    TimingWheel wheel() {
        return wheel;
    }

    /** Lets history and meetings see a change, and sets the wake-up. */
    void changed(int entity, Walk walk) {
        marks.mark(entity);
        moves.moved(entity);
        schedule(entity, walk);
    }

    private void setOut(int entity, Walk walk, @Nullable Goal goal, @Nullable Walk planned) {
        if (planned == null) {
            walk.placeNow(clock.now(), here);
            stand(entity, walk, here.x, here.y);
            events.add(entity, walk, WalkEvent.UNREACHABLE);
        } else {
            planner.setGoal(entity, goal);
            index.routeChanged(entity);
            changed(entity, walk.follow(planned));
        }
    }

    private void stand(int entity, Walk walk, double x, double y) {
        walk.x = x;
        walk.y = y;
        walk.route = null;
        walk.walking = false;
        walk.leg = 0;
        walk.tick = 0;
        walk.effort = 0;
        planner.setGoal(entity, null);
        changed(entity, walk);
    }

    private void schedule(int entity, Walk walk) {
        long due = walk.walking ? walk.endOf(walk.leg) : NEVER;
        if (due != NEVER) {
            wheel.add(due, entity, 0);
        }
    }

    private boolean isDue(int entity, int key, long order, long tick) {
        Walk walk = find(entity);
        return walk != null && walk.walking && walk.endOf(walk.leg) == tick;
    }

    private @Nullable Route routeOf(int entity) {
        Walk walk = find(entity);
        return walk != null && walk.walking ? walk.route : null;
    }
}
