package dev.offstage.kinematic.factory;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Machine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Follows a resource through the rooms, into the machine that takes it, and out again as that machine's next product.
 * It only looks at the world, so it works as well while the past is played back. Ask it on every frame: it learns where
 * a resource went from where that was last heading.
 */
public final class Trail {
    /** How far from where its speed would have taken it a product may be, in pixels. */
    private static final double SLACK = 24;

    /**
     * Where the trail has got to.
     *
     * @param entity the resource, or the machine that holds it
     */
    public record Sighting(int room, int entity, boolean inMachine, String resource) {}

    /** A part of the trail, from a tick on. */
    private record Stage(long from, long stableId, boolean inMachine, String resource) {}

    private final Simulation simulation;
    private final Rooms rooms;
    private final Flights flights;
    private final TallySystem tallies;
    private final Store<Machine> machines;
    private final Supplies supplies;
    private final Deque<Stage> stages = new ArrayDeque<>();
    private final IntBag flying = new IntBag();
    private long lookedAt;

    /** The stable id of the machine that the resource is heading for, or 0. */
    private long recipient;

    /** The highest stable id of the flights seen around the machine. A new product has a higher one. */
    private long youngest;

    Trail(World world, Supplies supplies, int resource) {
        this.supplies = supplies;
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        tallies = world.getSystem(TallySystem.class);
        machines = new Store<>(world, Machine.class);
        takeOff(resource, Long.MIN_VALUE);
        lookedAt = simulation.tick();
        find();
    }

    /** Empty if it has been lost, or used up by a machine that makes nothing, or has yet to be made. */
    public Optional<Sighting> find() {
        long tick = simulation.tick();
        while (stages.getLast().from() > tick) {
            stages.removeLast();
        }
        if (tick > lookedAt) {
            moveOn(stages.getLast(), tick);
        }
        lookedAt = tick;
        Stage stage = stages.getLast();
        int entity = simulation.entity(stage.stableId());
        recipient = 0;
        // After a change to the past, the stable id may have gone to something else.
        if (entity < 0 || !(stage.inMachine() ? makesAnything(entity) : flights.isLight(entity))) {
            return Optional.empty();
        }
        int room = rooms.roomOf(entity);
        if (stage.inMachine()) {
            flights.in(room, flying);
            youngest = flying.isEmpty() ? 0 : simulation.stableId(flying.get(flying.size() - 1));
        } else {
            int taker = supplies.predict(room, flights.body(entity, new Body()), stage.resource())
                    .recipient();
            recipient = taker < 0 ? 0 : simulation.stableId(taker);
        }
        return Optional.of(new Sighting(room, entity, stage.inMachine(), stage.resource()));
    }

    private void moveOn(Stage stage, long tick) {
        int entity = simulation.entity(stage.stableId());
        if (!stage.inMachine() && entity < 0 && recipient != 0) {
            stages.add(new Stage(tick, recipient, true, stage.resource()));
        } else if (stage.inMachine() && entity >= 0 && makesAnything(entity)) {
            int product = newProduct(entity, tick - lookedAt);
            if (product >= 0) {
                takeOff(product, tick);
            }
        }
    }

    /** A flight of the machine's products that is new since the last look, and is as near as that implies; or -1. */
    private int newProduct(int entity, long ticks) {
        Machine machine = machines.read(entity);
        Body start = requireNonNull(machine.launcher).body(new Body());
        double reach = SLACK + Math.hypot(start.vx, start.vy) * ticks / 60;
        Body body = new Body();
        flights.in(rooms.roomOf(entity), flying);
        for (int i = 0; i < flying.size(); i++) {
            int flight = flying.get(i);
            if (simulation.stableId(flight) > youngest
                    && machine.output.batch().indexOf((int) flights.cargo(flight)) >= 0
                    && Math.hypot(flights.body(flight, body).x - start.x, body.y - start.y) <= reach) {
                return flight;
            }
        }
        return -1;
    }

    private boolean makesAnything(int entity) {
        return machines.has(entity) && machines.read(entity).output.batch().size() > 0;
    }

    private void takeOff(int resource, long tick) {
        stages.add(new Stage(
                tick, simulation.stableId(resource), false, tallies.read((int) flights.cargo(resource)).name));
    }
}
