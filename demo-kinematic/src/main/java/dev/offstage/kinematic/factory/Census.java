package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Input;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.component.Storage;
import dev.offstage.kinematic.component.Tally;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts what is in the air and in stock by looking, so that the books can be checked against it. */
final class Census {
    private final Simulation simulation;
    private final TallySystem tallies;
    private final ComponentMapper<Resource> resources;
    private final ComponentMapper<Input> inputs;
    private final ComponentMapper<Storage> storages;
    private final EntitySubscription holders;

    Census(World world) {
        simulation = world.getSystem(Simulation.class);
        tallies = world.getSystem(TallySystem.class);
        resources = world.getMapper(Resource.class);
        inputs = world.getMapper(Input.class);
        storages = world.getMapper(Storage.class);
        holders = world.getAspectSubscriptionManager().get(Aspect.one(Resource.class, Storage.class));
    }

    SortedMap<String, Counts> counts() {
        long[] flying = new long[tallies.kinds()];
        long[] stored = new long[tallies.kinds()];
        IntBag all = holders.getEntities();
        for (int i = 0; i < all.size(); i++) {
            int entity = all.get(i);
            if (!simulation.isAlive(entity)) {
                continue; // Removed by an edit since the last tick.
            }
            if (resources.has(entity)) {
                flying[resources.get(entity).kind]++;
            } else {
                Amounts needs = inputs.get(entity).needs;
                for (int ingredient = 0; ingredient < needs.size(); ingredient++) {
                    stored[needs.kind(ingredient)] += storages.get(entity).get(ingredient);
                }
            }
        }
        SortedMap<String, Counts> counts = new TreeMap<>();
        for (int kind = 0; kind < tallies.kinds(); kind++) {
            Tally tally = tallies.read(kind);
            counts.put(tally.name, new Counts(tally.produced, tally.consumed, tally.lost, flying[kind], stored[kind]));
        }
        return counts;
    }
}
