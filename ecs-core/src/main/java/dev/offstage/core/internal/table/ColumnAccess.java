package dev.offstage.core.internal.table;

import org.jspecify.annotations.Nullable;

/** Copies the primitive fields of one class between objects and rows. */
abstract class ColumnAccess {
    abstract void read(Object owner, long[] bits, int at);

    /** The small values that the owner holds must be in place. */
    abstract void write(Object owner, long[] bits, int at);

    /**
     * Compares some of 64 rows with their objects in {@code data}, and returns a bit for each that is not surely present and the same.
     *
     * @param from the first of the rows, which is a multiple of 64
     * @param which a bit for each row to compare
     */
    abstract long compare(@Nullable Object[] data, Rows rows, int from, long which, Schema schema);
}
