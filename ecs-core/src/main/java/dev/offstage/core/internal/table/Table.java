package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** One kind of state, such as a component type: how to read it from the world into rows, and write it back. */
public abstract class Table {
    /** The entity under which state outside entities has its one row. */
    public static final int NO_ENTITY = -1;

    /** What a table's change marks report. */
    public enum Marking {
        /** Only that a row was added or removed. Writes are found by comparing. */
        PRESENCE,
        /** Additions and removals, and each row that a mapper has returned. Most such rows were only read. */
        ACCESS,
        /** Additions, removals and every write. */
        WRITES
    }

    final Leaves leaves;
    private final String name;
    private final String label;

    Table(String name, String label, Leaves leaves) {
        this.name = name;
        this.label = label;
        this.leaves = leaves;
    }

    /** Unique in a world, and the same in every run. */
    public final String name() {
        return name;
    }

    /** The name to show in messages. */
    public final String label() {
        return label;
    }

    /** Estimated heap bytes that stay alive by holding a value which a reference column has let go of. */
    public long weigh(int refColumn, Object value) {
        return 0;
    }

    public abstract int bitWidth();

    /** What a column of bits holds. Null for ordinals and for the library's own whole numbers. */
    public abstract @Nullable Primitive columnType(int column);

    public abstract int refWidth();

    public int graphWidth() {
        return 0;
    }

    /** The entities that may have changed, as far as {@link #marking} says. Null for state outside entities. */
    public abstract @Nullable DirtySet marks();

    public Marking marking() {
        return isByEntity() ? Marking.WRITES : Marking.PRESENCE;
    }

    /** Whether it has rows by entity, and not just the one of {@link #NO_ENTITY}. */
    public final boolean isByEntity() {
        return marks() != null;
    }

    /** Returns the entity of its first row in a block. */
    public final int firstRow(IdBlock block) {
        return isByEntity() ? block.first() : NO_ENTITY;
    }

    /** Returns the entity after its last row, given the id after the highest that was ever used. */
    public final int endRow(int endOfIds) {
        return isByEntity() ? endOfIds : NO_ENTITY + 1;
    }

    /** False for undeclared state, which rewinds and saves but is in no digest and in no check of a second run. */
    public boolean isInDigest() {
        return true;
    }

    public abstract boolean has(int entity);

    /** Reads the start of these entities' state, to bring it into the cache. The result means nothing. */
    public int peek(int[] entities, int count) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += has(entities[i]) ? 1 : 0;
        }
        return found;
    }

    /** Adds every entity of the range whose row may be out of date. It may add some that are not. */
    public abstract void findSuspects(Rows rows, int from, int to, IntArrayList suspects);

    /** Reads an entity that has a row. References in the row are taken for its previous ones, and kept if unchanged. */
    public abstract void read(int entity, Rows rows, int row);

    /** For a table without references: reads entities into the rows from {@code first} on, and clears those of absent ones. */
    public void readNumbers(IntArrayList entities, Rows rows, int first) {
        for (int i = 0; i < entities.size(); i++) {
            readOrClear(entities.getInt(i), rows, first + i);
        }
    }

    final void readOrClear(int entity, Rows rows, int row) {
        if (has(entity)) {
            read(entity, rows, row);
        } else {
            rows.clear(row);
        }
    }

    /** Makes a living entity agree with the row, which may be absent. */
    public abstract void write(int entity, Rows rows, int row);

    public abstract long hash(Rows rows, int row, Hasher hasher);

    abstract void describe(Rows rows, int row, Describer describer);
}
