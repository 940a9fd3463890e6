package dev.offstage.core.internal.table;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Copies the primitive fields of one class between objects and rows. */
abstract class ColumnAccess {
    abstract void read(Object owner, long[] bits, int at);

    /** The small values that the owner holds must be in place. */
    abstract void write(Object owner, long[] bits, int at);

    /** Adds each entity of the range whose object, in {@code data}, is not surely as its row says. */
    abstract void scan(@Nullable Object[] data, Rows rows, int from, int to, Schema schema, IntArrayList suspects);
}
