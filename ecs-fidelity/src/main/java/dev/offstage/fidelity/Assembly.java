package dev.offstage.fidelity;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.fidelity.internal.flights.Arrivals;
import dev.offstage.fidelity.internal.flights.Collisions;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.flights.FlightReadAhead;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.internal.flights.Launches;
import dev.offstage.fidelity.internal.flights.Legs;
import dev.offstage.fidelity.internal.flights.LightTable;
import dev.offstage.fidelity.internal.flights.MotionTable;
import dev.offstage.fidelity.internal.flights.Movement;
import dev.offstage.fidelity.internal.flights.Schedule;
import dev.offstage.fidelity.internal.flights.Starts;
import dev.offstage.fidelity.internal.flights.SteppedRooms;
import dev.offstage.fidelity.internal.levels.Facets;
import dev.offstage.fidelity.internal.levels.Focus;
import dev.offstage.fidelity.internal.levels.LevelPolicy;
import dev.offstage.fidelity.internal.levels.Surroundings;
import dev.offstage.fidelity.internal.levels.WatchedRooms;
import dev.offstage.fidelity.internal.meetings.Distances;
import dev.offstage.fidelity.internal.meetings.Encounters;
import dev.offstage.fidelity.internal.meetings.Strides;
import dev.offstage.fidelity.internal.meetings.Tracks;
import dev.offstage.fidelity.internal.meetings.Vicinity;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.paths.Router;
import dev.offstage.fidelity.internal.rooms.Moves;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.internal.rooms.Stamps;
import dev.offstage.fidelity.internal.walkers.Doors;
import dev.offstage.fidelity.internal.walkers.Planner;
import dev.offstage.fidelity.internal.walkers.Replanner;
import dev.offstage.fidelity.internal.walkers.WalkEvents;
import dev.offstage.fidelity.internal.walkers.WalkMovement;
import dev.offstage.fidelity.internal.walkers.Walks;
import dev.offstage.fidelity.internal.wiring.LayoutUsers;
import dev.offstage.fidelity.internal.wiring.Membership;
import dev.offstage.fidelity.internal.wiring.Options;
import dev.offstage.fidelity.internal.wiring.Removals;
import dev.offstage.fidelity.internal.wiring.RestoreUpdater;
import java.util.Set;

/**
 * Builds one world's parts, each from those before it, and hooks them into the tick. {@link Rooms}, {@link Flights}, {@link
 * Walkers} and {@link Meetings} each take the few that they pass calls on to, and nothing else knows this class.
 */
final class Assembly {
    private static final int LAYOUTS = 1 << 14;
    private static final long REPLACED_LAYOUT_BYTES = 16L << 20;

    final Simulation simulation;
    final Entities entities;
    final LayoutTable layouts;
    final Stamps stamps = new Stamps();
    final LayoutUsers users;
    final LegMemo memo;
    final Stepper stepper;
    final RoomGraph graph;
    final RoomComponents rooms;
    final FlightClock clock;
    final FlightStore store;
    final Roster roster;
    final Facets facets;
    final Legs legs;
    final Launches launches;
    final Movement movement;
    final Focus focus;
    final LevelPolicy policy;
    final WatchedRooms watched;
    final Membership members;
    final Router router;
    final Vicinity vicinity;
    final WalkEvents events;
    final Planner planner;
    final Walks walks;
    final Tracks tracks;
    final Replanner replanner;
    final Doors doors;
    final Encounters encounters;
    final RestoreUpdater restores;
    final Options options;

    private final WalkMovement walkMovement;

    Assembly(World world, Options options) {
        this.options = options;
        Kernel kernel = world.getSystem(Kernel.class);
        simulation = world.getSystem(Simulation.class);
        entities = kernel.entities();
        Model model = kernel.engine().model();
        layouts = new LayoutTable(LAYOUTS, REPLACED_LAYOUT_BYTES, model.newWeigher());
        users = new LayoutUsers(options);
        users.types().forEach(model::expect);
        model.expect(Layouts.class);
        memo = new LegMemo(options.memoCapacity());
        stepper = new Stepper(options.motions());
        graph = new RoomGraph(simulation, layouts, stamps);
        rooms = new RoomComponents(world, graph, users);
        clock = new FlightClock(simulation);

        ComponentMapper<Resident> residents = world.getMapper(Resident.class);
        FlightComponents flights = new FlightComponents(world);
        Moves moves = new Moves();
        store = new FlightStore(flights, moves);
        roster = new Roster(graph, stamps, simulation, entity -> store.isFlying(entity) || residents.has(entity));
        facets = new Facets(world, graph, roster, store, options.facets(), kernel.activity());

        legs = new Legs(graph, stepper, memo);
        FlightReadAhead readAhead = new FlightReadAhead(kernel.readAhead(), store, graph, memo);
        kernel.readAhead().readBeforeAlarms(Launcher.class, Launcher::touch);
        Schedule schedule = new Schedule(store, entities.allocator(), stamps, graph, legs, readAhead);
        launches = new Launches(store, clock, roster, stamps, schedule, facets::update);
        Starts starts = new Starts(store, roster, legs, stepper, options.collidesAtTickEnd());
        Arrivals arrivals = new Arrivals(world, store, graph, legs, launches, schedule, starts, readAhead);
        movement = new Movement(
                clock,
                new SteppedRooms(store, clock, graph, roster, legs, schedule, launches, readAhead),
                schedule,
                starts,
                arrivals,
                new Collisions(store, roster, legs, launches, options.motions(), starts, arrivals, kernel.trace()));

        focus = new Focus(graph);
        Surroundings surroundings =
                new Surroundings(graph, options.neighbourLevel(), options.neighbourDepth(), options.linger());
        policy = new LevelPolicy(simulation, clock, focus, surroundings, roster, movement.stepped(), facets);

        watched = new WatchedRooms(
                graph,
                roster,
                focus,
                policy,
                movement.stepped(),
                entities.partial(),
                Set.of(Resident.class, Flight.class, LightTable.class));
        entities.partial().setWatched(watched);
        router = new Router(graph.doorways(), options.finder(), users.walkers(), options.pathMemoBytes());
        events = new WalkEvents(world);
        planner = new Planner(world, graph, roster, clock, router);
        walks = new Walks(world, clock, planner, events, moves);
        members = new Membership(
                entities,
                graph,
                roster,
                store,
                flights,
                launches,
                facets,
                walks,
                (resident, room) -> resident.room = room);
        replanner = new Replanner(walks, planner, roster);
        tracks = new Tracks(walks, store, legs, clock);
        Distances distances = new Distances(graph.doorways(), options.finder(), users.walkers());
        vicinity = new Vicinity(roster, tracks, distances);
        walkMovement = new WalkMovement(walks, events, graph, members::reside);
        doors = new Doors(world, graph, replanner);
        encounters = new Encounters(
                world,
                graph,
                roster,
                store,
                movement.stepped(),
                tracks,
                new Strides(graph, tracks, stepper, starts),
                distances,
                moves);
        restores = new RestoreUpdater(
                simulation,
                graph,
                rooms,
                roster,
                members,
                movement,
                launches,
                facets,
                policy,
                doors,
                walks,
                encounters);
        Removals removals = new Removals(
                world,
                graph,
                rooms,
                roster,
                members,
                facets,
                policy,
                doors,
                replanner,
                encounters,
                restores::isWriting);

        LightTable lights = model.add(new LightTable(store, entities, model));
        MotionTable motionCodes =
                options.motions().all().size() > 1 ? model.add(new MotionTable(store, options.motions(), model)) : null;
        kernel.parts().add(new Places(model, lights, motionCodes, options.motions()));
        entities.defineLight(store::isLight);
        entities.onRecomposed(removals::recomposed);
        entities.onDelete(removals::deleted);
        simulation.addRestoreListener(restores);
        simulation.on(Phase.MOVEMENT, this::move, this::nextDue);
        simulation.on(Phase.ARRIVALS, this::announce, IdleTicks.NEVER_DUE);
        simulation.afterTick(this::endTick, IdleTicks.NEVER_DUE);
        kernel.idleTicks().afterJump(this::jumped);
        kernel.resimulation().addDerivedState(facets::setAside);
        kernel.resimulation().addDerivedState(() -> policy.setAside(graph.nodes()));
        kernel.resimulation().addRebuildable(facets);
    }

    private long nextDue() {
        return Math.min(
                Math.min(movement.nextDue(), policy.nextDue()), Math.min(walks.nextDue(), encounters.nextDue()));
    }

    private void jumped(long tick) {
        movement.jumped(tick);
        walks.jumped(tick);
        encounters.jumped(tick);
    }

    private void endTick() {
        clock.endTick();
        policy.catchUp();
        movement.collisions().refuseCrowding();
        encounters.refuseCrowding();
    }

    private void move() {
        encounters.beforeMovement();
        movement.move();
        walkMovement.move(simulation.tick());
        encounters.find(simulation.tick());
    }

    private void announce() {
        encounters.announce();
        movement.announce();
        events.tell();
    }
}
