package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Input;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.component.Storage;
import dev.offstage.kinematic.component.Tally;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/** Counts what is in the air and in stock by looking, so that the books can be checked against it. */
final class Census {
    private final Simulation simulation;
    private final TallySystem tallies;
    private final ComponentMapper<Resource> resources;
    private final ComponentMapper<Input> inputs;
    private final ComponentMapper<Storage> storages;
    private final EntitySubscription allResources;
    private final EntitySubscription allMachines;

    Census(World world) {
        simulation = world.getSystem(Simulation.class);
        tallies = world.getSystem(TallySystem.class);
        resources = world.getMapper(Resource.class);
        inputs = world.getMapper(Input.class);
        storages = world.getMapper(Storage.class);
        // The facets have these two already. A subscription of its own would add to the cost of every launch.
        allResources = world.getAspectSubscriptionManager().get(Aspect.all(Resource.class));
        allMachines = world.getAspectSubscriptionManager().get(Aspect.all(Machine.class));
    }

    SortedMap<String, Counts> counts() {
        long[] flying = new long[tallies.kinds()];
        long[] stored = new long[tallies.kinds()];
        forEachLiving(allResources, entity -> flying[resources.get(entity).kind]++);
        forEachLiving(allMachines, entity -> {
            Amounts needs = inputs.get(entity).needs;
            for (int ingredient = 0; ingredient < needs.size(); ingredient++) {
                stored[needs.kind(ingredient)] += storages.get(entity).get(ingredient);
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
    private void forEachLiving(EntitySubscription subscription, IntConsumer action) {
        IntBag all = subscription.getEntities();
        for (int i = 0; i < all.size(); i++) {
            if (simulation.isAlive(all.get(i))) {
                action.accept(all.get(i));
            }
        }
    }
}
