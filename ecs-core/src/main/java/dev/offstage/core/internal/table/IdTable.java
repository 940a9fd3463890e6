package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;

/** The {@link IdAllocator}'s slots: which ids are alive, under which stable id, and the links of the free-id queue. */
public final class IdTable extends LongTable {
    private final IdAllocator allocator;

    IdTable(IdAllocator allocator, Leaves leaves) {
        super("offstage.ids", "entity", leaves, "stableId");
        this.allocator = allocator;
    }

    /** Who has an id in a page of this table: a positive number, which in the simulation is the stable id, or 0 for nobody. */
    public static long ownerOf(Rows rows, int row) {
        return Math.max(0, valueOf(rows, row));
    }

    @Override
    public long get(int entity) {
        return allocator.slot(entity);
    }

    @Override
    public DirtySet marks() {
        return allocator.marks();
    }

    /** Only the slot: the caller creates or deletes the entity. */
    @Override
    public void write(int entity, Rows rows, int row) {
        allocator.setSlot(entity, valueOf(rows, row));
    }
}
