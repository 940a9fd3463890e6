package dev.offstage.core.internal.table;

import dev.offstage.core.internal.ids.Ledger;
import dev.offstage.core.internal.ids.Marks;
import dev.offstage.core.internal.value.Leaves;

/** The {@link Ledger}'s slots: which ids are alive, under which stable id, and the links of the free-id queue. */
public final class IdTable extends LongTable {
    private final Ledger ledger;

    IdTable(Ledger ledger, Leaves leaves) {
        super("offstage.ids", "entity", "stableId", leaves);
        this.ledger = ledger;
    }

    @Override
    public long get(int entity) {
        return ledger.slot(entity);
    }

    @Override
    public Marks marks() {
        return ledger.marks();
    }

    /** Only the slot: the caller creates or deletes the entity. */
    @Override
    public void write(int entity, Rows rows, int row) {
        ledger.setSlot(entity, valueOf(rows, row));
    }
}
