package dev.offstage.fidelity.internal.flights;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.fidelity.internal.memo.Motions;

/**
 * The code of each flight's motion, as history, saves and the digest see it. A flight of the main motion has no row. The
 * name and the column are part of the save format.
 */
public final class MotionTable extends LongTable {
    private final FlightStore store;
    private final Motions motions;

    public MotionTable(FlightStore store, Motions motions, Model model) {
        super("offstage.motion", "motion", model.leaves(), "code");
        this.store = store;
        this.motions = motions;
    }

    @Override
    public long get(int entity) {
        return store.motion(entity) == 0 ? 0 : motions.code(store.motion(entity));
    }

    @Override
    public boolean accepts(long[] row) {
        if (row[0] > 0 && motions.withCode(row[0]) < 0) {
            throw new OffstageException("A saved flight has a motion that this world lacks. Add it, under the name"
                    + " that it had, with Fidelity.builder().motion(name, motion).");
        }
        return row[0] > 0;
    }

    @Override
    public DirtySet marks() {
        return store.motions.marks;
    }

    @Override
    public void write(int entity, Rows rows, int row) {
        store.setMotion(entity, motions.withCode(valueOf(rows, row)));
    }
}
