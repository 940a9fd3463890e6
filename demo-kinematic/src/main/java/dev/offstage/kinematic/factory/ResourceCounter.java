package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Tally;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/** Counts what is in the air and in stock by looking, so that the books can be checked against it. */
final class ResourceCounter {
    private final Simulation simulation;
    private final Rooms rooms;
    private final Flights flights;
    private final TallySystem tallies;
    private final ComponentMapper<Machine> machines;
    private final EntitySubscription allMachines;

    ResourceCounter(World world) {
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        tallies = world.getSystem(TallySystem.class);
        machines = world.getMapper(Machine.class);
        allMachines = world.getAspectSubscriptionManager().get(Aspect.all(Machine.class));
    }

    SortedMap<String, Counts> counts() {
        long[] flying = new long[tallies.kinds()];
        long[] stored = new long[tallies.kinds()];
        IntBag resources = new IntBag();
        for (int room : rooms.all()) {
            forEachLiving(flights.in(room, resources), entity -> flying[(int) flights.cargo(entity)]++);
        }
        forEachLiving(allMachines.getEntities(), entity -> {
            Machine machine = machines.get(entity);
            for (int ingredient = 0; ingredient < machine.storage.length; ingredient++) {
                stored[machine.input.needs().kind(ingredient)] += machine.storage[ingredient];
            }
        });
        SortedMap<String, Counts> counts = new TreeMap<>();
        for (int kind = 0; kind < tallies.kinds(); kind++) {
            Tally tally = tallies.read(kind);
            counts.put(tally.name, new Counts(tally.produced, tally.consumed, tally.lost, flying[kind], stored[kind]));
        }
        return counts;
    }

    /** Skips the entities that an edit has removed since the last tick. */
    private void forEachLiving(IntBag all, IntConsumer action) {
        for (int i = 0; i < all.size(); i++) {
            if (simulation.isAlive(all.get(i))) {
                action.accept(all.get(i));
            }
        }
    }
}
