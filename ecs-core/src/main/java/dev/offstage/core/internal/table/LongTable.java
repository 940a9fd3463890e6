package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A few {@code long}s per entity, which the library keeps outside components. An entity has a row while its first
 * column is not zero; without one, every column reads as zero. Every write has to be marked in {@link #marks}.
 *
 * <p>{@link Model#add} is all it takes for history, saves, snapshots and the digest to carry such a table. A restore
 * writes the rows of living entities only, so whoever keeps the table clears a row when its id is freed.
 */
public abstract class LongTable extends Table {
    private final String[] columns;

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private int fetched;

    protected LongTable(String name, String label, Leaves leaves, String... columns) {
        super(name, label, leaves);
        this.columns = columns.clone();
    }

    /** The first column. Safe for any id. */
    public abstract long get(int entity);

    /** Copies the row of an entity that has one. A table with more than one column overrides this. */
    public void readRow(int entity, long[] out, int at) {
        out[at] = get(entity);
    }

    /** Whether a column holds the bits of a {@code double}, and is to be shown as one. */
    protected boolean isDouble(int column) {
        return false;
    }

    /** Whether a row that comes from a file is one that the table could have held. */
    public boolean accepts(long[] row) {
        return row[0] > 0;
    }

    @Override
    public abstract DirtySet marks();

    @Override
    public final int bitWidth() {
        return columns.length;
    }

    @Override
    public final @Nullable Primitive columnType(int column) {
        return isDouble(column) ? Primitive.DOUBLE : null;
    }

    @Override
    public final int refWidth() {
        return 0;
    }

    /** A table overrides this if it can tell without reading the first column. */
    @Override
    public boolean has(int entity) {
        return get(entity) != 0;
    }

    /** The first column of a row, which may be absent. */
    public static long valueOf(Rows rows, int row) {
        return valueOf(rows, row, 0);
    }

    public static long valueOf(Rows rows, int row, int column) {
        return rows.has(row) ? rows.bits[row * rows.bitWidth + column] : 0;
    }

    @Override
    public final void findSuspects(Rows rows, int from, int to, IntArrayList suspects) {
        // Comparing a wide row means reading it, which the caller does for each suspect anyway.
        boolean wide = columns.length > 1;
        for (int entity = from; entity < to; entity++) {
            int row = entity - rows.first;
            if (wide ? has(entity) || rows.has(row) : get(entity) != valueOf(rows, row)) {
                suspects.add(entity);
            }
        }
    }

    @Override
    public final void read(int entity, Rows rows, int row) {
        rows.present[row] = true;
        readRow(entity, rows.bits, row * columns.length);
    }

    /** Reads a range of entities into a new page. The array is scratch space, with room for all of them. */
    public final Rows readPage(int from, int to, int[] entities) {
        return columns.length == 1 ? readColumn(from, to) : readRows(from, to, entities);
    }

    private Rows readColumn(int from, int to) {
        int last = to - 1;
        while (last >= from && get(last) == 0) {
            last--;
        }
        Rows page = new Rows(this, from);
        page.ensureRow(last - from);
        for (int row = 0; row <= last - from; row++) {
            page.bits[row] = get(from + row);
            page.present[row] = page.bits[row] != 0;
        }
        return page;
    }

    private Rows readRows(int from, int to, int[] entities) {
        int count = 0;
        for (int entity = from; entity < to; entity++) {
            entities[count] = entity;
            count += has(entity) ? 1 : 0;
        }
        Rows page = new Rows(this, from);
        page.ensureRow(count == 0 ? -1 : entities[count - 1] - from);
        fetched = peek(entities, count);
        for (int i = 0; i < count; i++) {
            read(entities[i], page, entities[i] - from);
        }
        return page;
    }

    @Override
    public final long hash(Rows rows, int row, Hasher hasher) {
        long hash = valueOf(rows, row);
        for (int column = 1; column < columns.length; column++) {
            hash = Hasher.mix(hash, valueOf(rows, row, column));
        }
        return hash;
    }

    @Override
    final void describe(Rows rows, int row, Describer describer) {
        for (int column = 0; column < columns.length; column++) {
            Primitive type = isDouble(column) ? Primitive.DOUBLE : Primitive.LONG;
            describer.addBits(columns[column], type, valueOf(rows, row, column), false);
        }
    }
}
