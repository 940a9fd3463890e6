package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.SparseIds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Finds the entities that have one instance of a component between them, and keeps a table of them for each type. */
final class SharedInstances {
    private final IdAllocator allocator;
    private final IntPredicate isAlive;
    private final Leaves leaves;
    private final Consumer<InstanceGroups> onNewTable;
    private final Map<ComponentTable, InstanceGroups> groups = new HashMap<>();
    /** The entities that an {@code EntityEdit} was used on, which alone can be given an instance that exists. */
    private final SparseIds edited = new SparseIds();

    private final IntArrayList editedEntities = new IntArrayList();

    SharedInstances(IdAllocator allocator, IntPredicate isAlive, Leaves leaves, Consumer<InstanceGroups> onNewTable) {
        this.isAlive = isAlive;
        this.allocator = allocator;
        this.leaves = leaves;
        this.onNewTable = onNewTable;
    }

    /** Call in a flush, for each entity that an {@code EntityEdit} was used on. */
    void edited(int entity) {
        edited.add(entity);
    }

    void update(List<ComponentTable> tables) {
        edited.list(allocator.main(), editedEntities);
        edited.clear();
        if (editedEntities.isEmpty() && groups.isEmpty()) {
            return;
        }
        for (ComponentTable table : tables) {
            if (groups.containsKey(table) || InstanceGroups.anyAmong(table, editedEntities)) {
                groupsOf(table).update(editedEntities, isAlive);
            }
        }
        editedEntities.clear();
        editedEntities.trim();
    }

    InstanceGroups groupsOf(ComponentTable table) {
        return groups.computeIfAbsent(table, unused -> {
            InstanceGroups made = new InstanceGroups(table, allocator, leaves);
            onNewTable.accept(made);
            return made;
        });
    }
}
