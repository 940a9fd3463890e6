package dev.offstage.core.internal.engine.table;

import dev.offstage.core.internal.engine.value.Describer;
import dev.offstage.core.internal.engine.value.Hasher;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Primitive;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A table of one {@code long} per entity, in which zero is no row. Every write to it is marked. */
public abstract class LongTable extends Table {
    private final String column;

    LongTable(String name, String label, String column, Leaves leaves) {
        super(name, label, leaves);
        this.column = column;
    }

    public abstract long get(int entity);

    @Override
    public final int bitWidth() {
        return 1;
    }

    @Override
    public final int refWidth() {
        return 0;
    }

    @Override
    public final boolean has(int entity) {
        return get(entity) != 0;
    }

    /** The value in a row, which may be absent. */
    public static long valueOf(Rows rows, int row) {
        return rows.has(row) ? rows.bits[row] : 0;
    }

    @Override
    public final void findSuspects(Rows rows, int from, int to, IntArrayList suspects) {
        for (int entity = from; entity < to; entity++) {
            if (get(entity) != valueOf(rows, entity - rows.first)) {
                suspects.add(entity);
            }
        }
    }

    @Override
    public final void read(int entity, Rows rows, int row) {
        rows.present[row] = true;
        rows.bits[row] = get(entity);
    }

    @Override
    final long hash(Rows rows, int row, Hasher hasher) {
        return rows.bits[row];
    }

    @Override
    final void describe(Rows rows, int row, Describer describer) {
        describer.addBits(column, Primitive.LONG, rows.bits[row], false);
    }
}
