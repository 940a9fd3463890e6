package dev.offstage.core.internal.engine.table;

import dev.offstage.core.internal.engine.value.Member;

/** A field that is held by reference: a string, an entity, an immutable or a shared object. */
public final class LeafSlot extends Slot {
    LeafSlot(Member member, int column, Values values) {
        super(member, column, NO_GRAPH, values);
    }

    @Override
    void read(Object owner, Rows rows, int row) {
        Object live = member.get(owner);
        // A game that builds the same text on every tick has not changed it.
        if (!(live instanceof String text && text.equals(recorded(rows, row)))) {
            record(rows, row, live);
        }
    }

    @Override
    void write(Object owner, int entity, Rows rows, int row, boolean inPlace) {
        setIfDifferent(owner, recorded(rows, row));
    }
}
