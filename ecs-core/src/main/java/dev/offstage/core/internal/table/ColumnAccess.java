package dev.offstage.core.internal.table;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Copies the primitive fields of one class between objects and rows. */
abstract class ColumnAccess {
    abstract void read(Object owner, long[] bits, int at);

    /** The small values that the owner holds must be in place. */
    abstract void write(Object owner, long[] bits, int at);

    /**
     * Of the rows whose bits are set, adds the entity of each whose object, in {@code data}, is not surely as the row says. It
     * clears the bit where there is neither an object nor a row.
     */
    abstract void scan(@Nullable Object[] data, Rows rows, long[] words, Schema schema, IntArrayList suspects);
}
