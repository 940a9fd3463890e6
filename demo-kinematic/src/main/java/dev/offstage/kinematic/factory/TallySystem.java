package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.utils.IntBag;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.kinematic.component.Amounts;
import dev.offstage.kinematic.component.Tally;
import dev.offstage.kinematic.plan.Recipe;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the kinds of resource and keeps their books. */
final class TallySystem extends BaseSystem {
    @Derived
    private final Map<List<Recipe.Term>, Amounts> compiled = new HashMap<>();

    @Derived
    private final Map<String, Integer> kinds = new HashMap<>();
    /** The entity of each kind's tally. */
    @Derived
    private final IntArrayList entities = new IntArrayList();

    /** And its component. */
    @Derived
    private final List<Tally> byKind = new ArrayList<>();

    private ComponentMapper<Tally> tallies;
    private ChangeMarks marks;
    private EntitySubscription all;

    /** Set as a restore begins, because fidelity's hooks ask for names before this system would hear of its end. */
    @Derived
    private boolean stale;

    @Override
    protected void initialize() {
        Simulation simulation = world.getSystem(Simulation.class);
        tallies = world.getMapper(Tally.class);
        marks = simulation.marks(Tally.class);
        all = world.getAspectSubscriptionManager().get(Aspect.all(Tally.class));
        simulation.addRestoreListener(new RestoreListener() {
            @Override
            public void beforeRestore() {
                stale = true;
            }

            @Override
            public void afterRestore(Restore restore) {
                index();
            }
        });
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

    /** The kind with this name, or -1. */
    int find(String name) {
        return kinds.getOrDefault(name, -1);
    }

    Tally read(int kind) {
        if (stale) {
            index();
        }
        return byKind.get(kind);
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
            byKind.add(tally);
            return tally.kind;
        });
    }

    private void index() {
        IntBag found = all.getEntities();
        stale = false;
        compiled.clear();
        kinds.clear();
        entities.size(found.size());
        for (int i = 0; i < found.size(); i++) {
            Tally tally = tallies.get(found.get(i));
            entities.set(tally.kind, found.get(i));
            kinds.put(tally.name, tally.kind);
        }
        byKind.clear();
        entities.forEach((int entity) -> byKind.add(tallies.get(entity)));
    }
}
