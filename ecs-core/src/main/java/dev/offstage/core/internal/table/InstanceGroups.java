package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import com.artemis.PooledComponent;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/**
 * The entities that share one instance of a component, as {@code EntityEdit.add} allows. Each one's row is
 * the lowest stable id of its group. It is recorded and saved, but is no part of the digest.
 */
@SuppressWarnings("ReferenceEquality")
public final class InstanceGroups extends LongTable {
    /** The start of the table's name. The component's class follows. */
    public static final String PREFIX = "same:";
    /** Up to so many instances are quicker looked for one by one than by hashing all the others. */
    private static final int FEW = 8;

    private final ComponentTable components;
    private final IdAllocator allocator;
    private final Int2LongOpenHashMap groups = new Int2LongOpenHashMap();
    private final DirtySet marks = new DirtySet();

    InstanceGroups(ComponentTable components, IdAllocator allocator, Leaves leaves) {
        super(PREFIX + components.name(), "instance of " + components.label(), leaves, "sameAsStableId");
        this.components = components;
        this.allocator = allocator;
    }

    public ComponentTable components() {
        return components;
    }

    /** Whether one of the entities has an instance that another has too. */
    static boolean anyAmong(ComponentTable table, IntList entities) {
        return !entities.isEmpty()
                && holdersLike(table, entities).values().stream().anyMatch(holders -> holders.size() > 1);
    }

    /** Every holder of each instance that one of the entities has. */
    private static IdentityHashMap<Component, IntList> holdersLike(ComponentTable table, IntList entities) {
        IdentityHashMap<Component, IntList> holders = new IdentityHashMap<>(0);
        if (PooledComponent.class.isAssignableFrom(table.type())
                || table.schema.members().isEmpty()) {
            return holders; // Artemis refuses the first, and the second has nothing to share
        }
        for (int i = 0; i < entities.size(); i++) {
            if (table.isOfAnEntity(entities.getInt(i))) {
                holders.put(table.find(entities.getInt(i)), new IntArrayList(1));
            }
        }
        if (holders.size() <= FEW) {
            holders.forEach((instance, found) -> {
                for (int at = table.holderOf(instance); at >= 0; at = table.nextHolderOf(instance, at + 1)) {
                    found.add(at);
                }
            });
            return holders;
        }
        for (int entity = 0; entity < table.end(); entity++) {
            IntList found = table.isOfAnEntity(entity) ? holders.get(table.find(entity)) : null;
            if (found != null) {
                found.add(entity);
            }
        }
        return holders;
    }

    /** Updates the groups. Only edited entities can have joined one, and deleted entities leave theirs even before the purge. */
    void update(IntList edited, IntPredicate isAlive) {
        IntSet candidates = new IntOpenHashSet(groups.keySet());
        holdersLike(components, edited).values().forEach(candidates::addAll);
        IdentityHashMap<Component, IntList> holders = new IdentityHashMap<>();
        candidates.forEach(entity -> {
            if (components.isOfAnEntity(entity) && isAlive.test(entity) && allocator.stableId(entity) != 0) {
                holders.computeIfAbsent(components.find(entity), unused -> new IntArrayList())
                        .add(entity);
            } else {
                set(entity, 0);
            }
        });
        for (IntList group : holders.values()) {
            long lowest = group.size() < 2
                    ? 0
                    : group.intStream().mapToLong(allocator::stableId).min().orElseThrow();
            group.forEach(entity -> set(entity, lowest));
        }
    }

    /**
     * Gives each group one instance, and every other entity its own. Instances stay where they are if they can.
     *
     * @param entities all that are to have the component and are in a group, or have been until now
     * @param groupOf what each one's row is to be
     * @param moved receives each entity that has got another instance, which has yet to be written
     */
    public void distribute(IntList entities, IntToLongFunction groupOf, IntConsumer moved) {
        Map<Long, IntList> members = new TreeMap<>(Comparator.reverseOrder());
        entities.forEach(entity -> {
            long group = groupOf.applyAsLong(entity);
            members.computeIfAbsent(group != 0 ? group : -entity, unused -> new IntArrayList())
                    .add(entity);
        });
        Set<Component> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        for (IntList group : members.values()) {
            Component instance = instanceFor(group, taken);
            taken.add(instance);
            group.forEach(entity -> {
                if (components.obtain(entity) != instance) {
                    components.replace(entity, instance);
                    moved.accept(entity);
                }
            });
        }
    }

    private Component instanceFor(IntList group, Set<Component> taken) {
        for (int i = 0; i < group.size(); i++) {
            Component instance = components.find(group.getInt(i));
            if (instance != null && !taken.contains(instance)) {
                return instance;
            }
        }
        Component made = requireNonNull(components.obtain(group.getInt(0)));
        return taken.contains(made) ? (Component) components.schema.newInstance() : made;
    }

    private void set(int entity, long group) {
        if ((group == 0 ? groups.remove(entity) : groups.put(entity, group)) != group) {
            marks.mark(entity);
            components.pin(entity);
        }
    }

    @Override
    public long get(int entity) {
        return groups.get(entity);
    }

    @Override
    public DirtySet marks() {
        return marks;
    }

    @Override
    public void write(int entity, Rows rows, int row) {
        set(entity, valueOf(rows, row));
    }
}
