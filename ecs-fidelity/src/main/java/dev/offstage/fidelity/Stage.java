package dev.offstage.fidelity;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.artemis.ArtemisHooks;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import org.jspecify.annotations.Nullable;

/** The parts of one world's plugin, wired together. {@link Rooms} and {@link Flights} are its two faces. */
final class Stage {
    private static final int LAYOUTS = 1 << 14;

    final World world;
    final Simulation simulation;
    final ComponentMapper<Room> rooms;
    final ComponentMapper<Resident> residents;
    final ComponentMapper<Flight> flights;
    final ChangeMarks roomMarks;
    final ChangeMarks residentMarks;
    final ChangeMarks flightMarks;

    final Motion<?> motion;
    final LayoutTable layouts = new LayoutTable(LAYOUTS);
    final RoomGraph graph;
    final Roster roster;
    final Facets facets;
    final Legs legs;
    final Arrivals arrivals;
    final Collisions collisions;
    final Movement movement;
    final LevelPolicy policy;

    /** Set from the start of a restore until derived state has been mended. */
    boolean torn;

    private final boolean delaysRemoval;

    /** Ticks simulated, for lingering and churn. Unlike the clock, it does not rewind. */
    long ticksRun;

    /** The tick under way, once its movement has begun. */
    private long moved = -1;

    Stage(World world, Fidelity options) {
        this.world = world;
        delaysRemoval = ArtemisHooks.delaysRemoval(world);
        simulation = world.getSystem(Simulation.class);
        rooms = world.getMapper(Room.class);
        residents = world.getMapper(Resident.class);
        flights = world.getMapper(Flight.class);
        roomMarks = simulation.marks(Room.class);
        residentMarks = simulation.marks(Resident.class);
        flightMarks = simulation.marks(Flight.class);

        motion = options.motion != null ? options.motion : NoMotion.INSTANCE;
        graph = new RoomGraph(simulation, layouts);
        roster = new Roster(graph, simulation, this::isMember);
        facets = new Facets(world, simulation, roster, options.facets, this::isTorn);
        legs = new Legs(motion, options.memoCapacity);
        arrivals = new Arrivals(this);
        collisions = new Collisions(this);
        movement = new Movement(this);
        policy = new LevelPolicy(this, options);

        Upkeep upkeep = new Upkeep(this);
        // Artemis always has this subscription, so listening to it adds nothing to a flush.
        world.getAspectSubscriptionManager().get(Aspect.all()).addSubscriptionListener(upkeep);
        simulation.addRestoreListener(upkeep);
        simulation.on(Phase.MOVEMENT, this::move);
        simulation.on(Phase.ARRIVALS, this::arrive);
        simulation.afterTick(this::endTick);
    }

    /** The tick that flights have reached: until this tick's movement, the one before. */
    long now() {
        return simulation.isTicking() && moved != simulation.tick() ? simulation.tick() - 1 : simulation.tick();
    }

    /** Whether a restore is writing, when neither logical nor derived state is fit to be read. */
    boolean isTorn() {
        return torn && simulation.isRestoring();
    }

    /** The entity's flight, or null if it has none or is dead. */
    @Nullable
    Flight flight(int entity) {
        Flight flight = simulation.isAlive(entity) ? flights.get(entity) : null;
        // A world that delays removals keeps a removed component until the next flush.
        return flight != null && (!delaysRemoval || flights.has(entity)) ? flight : null;
    }

    /** Whether the entity is alive and has the component that puts it in a room, which a game could have removed. */
    boolean isMember(int entity) {
        return simulation.isAlive(entity) && (flights.has(entity) || residents.has(entity));
    }

    /** Refuses an entity that is dead or has no stable id. */
    void requireLogical(int entity, String action) {
        if (!simulation.isAlive(entity)) {
            throw new OffstageException("Cannot " + action + " entity " + entity
                    + ": it has been deleted, or was never created. Check Simulation.isAlive first.");
        }
        if (simulation.stableId(entity) == 0) {
            throw new OffstageException("Cannot " + action + " entity " + entity
                    + ": it is outside the simulation. Make it with world.create().");
        }
    }

    /** Refuses an entity that cannot be put in a room. */
    void requireMember(int entity, String action) {
        requireLogical(entity, action);
        if (graph.find(entity) != null) {
            throw new OffstageException("Cannot " + action + " entity " + entity
                    + ": it is a room. Check the order of the arguments: the entity comes first.");
        }
    }

    private void move() {
        moved = simulation.tick();
        movement.run(simulation.tick());
    }

    private void arrive() {
        collisions.announce();
        arrivals.deliver();
    }

    private void endTick() {
        moved = -1;
        ticksRun++;
        policy.catchUp();
    }

    /** The motion of a game without flights, whose rooms take any layout. */
    enum NoMotion implements Motion<Object> {
        INSTANCE;

        @Override
        public Class<Object> layoutType() {
            return Object.class;
        }

        @Override
        public void step(Object layout, Body body, Step step) {
            throw new IllegalStateException("Nothing can be launched without a motion.");
        }
    }
}
