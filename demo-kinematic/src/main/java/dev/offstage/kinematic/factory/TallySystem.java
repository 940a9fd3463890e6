package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Tally;
import dev.offstage.kinematic.plan.Recipe;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the kinds of resource and keeps their books. */
final class TallySystem extends BaseSystem {
    private final Map<List<Recipe.Term>, Amounts> compiled = new HashMap<>();
    private final Map<String, Integer> kinds = new HashMap<>();
    /** The entity of each kind's tally. */
    private final IntArrayList entities = new IntArrayList();

    private ComponentMapper<Tally> tallies;
    private ChangeMarks marks;

    @Override
    protected void initialize() {
        Simulation simulation = world.getSystem(Simulation.class);
        tallies = world.getMapper(Tally.class);
        marks = simulation.marks(Tally.class);
        EntitySubscription all = world.getAspectSubscriptionManager().get(Aspect.all(Tally.class));
        simulation.addRestoreListener(restore -> index(all.getEntities()));
        setEnabled(false);
    }

    @Override
    protected void processSystem() {}

    /** Equal terms give one instance, which keeps a large factory's recipes in the processor's cache. */
    Amounts amounts(List<Recipe.Term> terms) {
        return compiled.computeIfAbsent(
                terms,
                unused -> new Amounts(
                        terms.stream().mapToInt(term -> kind(term.resource())).toArray(),
                        terms.stream().mapToInt(Recipe.Term::count).toArray()));
    }

    int kinds() {
        return entities.size();
    }

    Tally read(int kind) {
        return tallies.get(entities.getInt(kind));
    }

    Tally write(int kind) {
        marks.mark(entities.getInt(kind));
        return read(kind);
    }

    private int kind(String name) {
        return kinds.computeIfAbsent(name, unused -> {
            int entity = world.create();
            Tally tally = tallies.create(entity);
            tally.kind = entities.size();
            tally.name = name;
            entities.add(entity);
            return tally.kind;
        });
    }

    private void index(IntBag all) {
        compiled.clear();
        kinds.clear();
        entities.size(all.size());
        for (int i = 0; i < all.size(); i++) {
            Tally tally = tallies.get(all.get(i));
            entities.set(tally.kind, all.get(i));
            kinds.put(tally.name, tally.kind);
        }
    }
}
