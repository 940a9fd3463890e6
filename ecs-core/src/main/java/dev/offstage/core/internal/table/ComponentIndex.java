package dev.offstage.core.internal.table;

import com.artemis.Component;
import dev.offstage.core.internal.types.ComponentRef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the entity that has a given instance of a component. It indexes only the types that it is asked about. */
@SuppressWarnings("ReferenceEquality")
public final class ComponentIndex {
    private static final class OfType {
        final IdentityHashMap<Component, Integer> holders = new IdentityHashMap<>();
        boolean current;
        /** Whether an instance may have several holders, so that the one it had before need not be the lowest. */
        boolean duplicates;
    }

    private final Function<Component, @Nullable ComponentTable> tables;
    private final Map<ComponentTable, OfType> types = new HashMap<>();
    private final IdentityHashMap<Component, ComponentRef> standIns = new IdentityHashMap<>();
    /** The types of which some value has held an entity's component. */
    private final Set<ComponentTable> held = new HashSet<>();

    private long lookups;

    ComponentIndex(Function<Component, @Nullable ComponentTable> tables) {
        this.tables = tables;
    }

    /** Grows whenever a value is found to hold a component, whether or not an entity has that. */
    long lookups() {
        return lookups;
    }

    /** Says that entities may have gained components. */
    void invalidate() {
        types.values().forEach(type -> type.current = false);
    }

    void expectDuplicates(ComponentTable table) {
        types.computeIfAbsent(table, unused -> new OfType()).duplicates = true;
    }

    /** Whether any value has been found to hold an entity's component. */
    public boolean hasFoundAny() {
        return !held.isEmpty();
    }

    /** Whether a restore has, since this was last asked, replaced an instance that some value may hold. */
    public boolean pollReplaced() {
        boolean replaced = false;
        for (ComponentTable table : held) {
            replaced |= table.pollNewInstances();
        }
        return replaced;
    }

    /** Has an instance that a load has built count as the entity's, until {@link #forgetStandIns}. */
    public void addStandIn(Component instance, ComponentTable table, int entity) {
        standIns.put(instance, new ComponentRef(table, entity));
    }

    public void forgetStandIns() {
        standIns.clear();
    }

    /** The instance's lowest holder, or null. */
    @Nullable
    ComponentRef locate(Component instance) {
        lookups++;
        ComponentRef ref = standIns.containsKey(instance) ? standIns.get(instance) : search(instance);
        if (ref != null) {
            ComponentTable table = (ComponentTable) ref.store();
            held.add(table);
            table.pin(ref.entity());
        }
        return ref;
    }

    private @Nullable ComponentRef search(Component instance) {
        ComponentTable table = tables.apply(instance);
        if (table == null) {
            return null;
        }
        OfType type = types.computeIfAbsent(table, unused -> new OfType());
        boolean found = holds(table, type, instance);
        // A restore may take an instance from its lowest holder and leave it with another.
        boolean moved = !found && type.holders.containsKey(instance);
        if (moved || (!type.current && (type.duplicates || !found))) {
            type.current = true;
            type.holders.clear();
            for (int entity = table.end() - 1; entity >= 0; entity--) {
                if (table.isOfAnEntity(entity)) {
                    type.holders.put(table.find(entity), entity);
                }
            }
        }
        return holds(table, type, instance) ? new ComponentRef(table, type.holders.getOrDefault(instance, -1)) : null;
    }

    private static boolean holds(ComponentTable table, OfType type, Component instance) {
        int entity = type.holders.getOrDefault(instance, -1);
        return entity >= 0 && table.isOfAnEntity(entity) && table.find(entity) == instance;
    }
}
