package dev.offstage.core.internal.table;

import dev.offstage.core.internal.platform.NewerApi;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Never loaded as it is: {@link FusedAccess} defines a hidden copy of this class per component type. The handles are
 * constants there, so the JIT compiles each copy's loop as if it had been written for that type.
 */
@NewerApi
final class FusedTemplate extends ColumnAccess {
    private static final MethodHandle READ = constant(0, MethodHandle.class);
    private static final MethodHandle WRITE = constant(1, MethodHandle.class);
    private static final MethodHandle DIFFER = constant(2, MethodHandle.class);
    private static final int BIT_WIDTH = constant(3, Integer.class);
    private static final int REF_WIDTH = constant(4, Integer.class);
    private static final int GRAPH_WIDTH = constant(5, Integer.class);
    private static final boolean HAS_GRAPHS = constant(6, Boolean.class);

    private static <T> T constant(int index, Class<T> type) {
        try {
            return MethodHandles.classDataAt(MethodHandles.lookup(), "_", type, index);
        } catch (IllegalAccessException e) {
            throw new LinkageError("no class data", e);
        }
    }

    @Override
    void read(Object owner, long[] bits, int at) {
        try {
            READ.invokeExact(owner, bits, at);
        } catch (Throwable e) {
            throw FusedAccess.unchecked(e);
        }
    }

    @Override
    void write(Object owner, long[] bits, int at) {
        try {
            WRITE.invokeExact(owner, bits, at);
        } catch (Throwable e) {
            throw FusedAccess.unchecked(e);
        }
    }

    @Override
    long compare(@Nullable Object[] data, Rows rows, int from, long which, Schema schema) {
        int held = Math.min(rows.capacity(), data.length - rows.first);
        return which == -1 && from + Long.SIZE <= held
                ? compareRun(data, rows, from, schema)
                : compareSome(data, rows, from, which, held, schema);
    }

    /** For 64 neighbours, counting is quicker than following bits. */
    private static long compareRun(@Nullable Object[] data, Rows rows, int from, Schema schema) {
        long unsure = 0;
        for (int row = from; row < from + Long.SIZE; row++) {
            unsure |= isSurelySame(data[rows.first + row], rows, row, schema) ? 0 : 1L << row;
        }
        return unsure;
    }

    private static long compareSome(@Nullable Object[] data, Rows rows, int from, long which, int held, Schema schema) {
        long unsure = 0;
        for (long left = which; left != 0; left &= left - 1) {
            int row = from + Long.numberOfTrailingZeros(left);
            unsure |= row < held && isSurelySame(data[rows.first + row], rows, row, schema) ? 0 : 1L << row;
        }
        return unsure;
    }

    private static boolean isSurelySame(@Nullable Object owner, Rows rows, int row, Schema schema) {
        try {
            return owner != null
                    && rows.present[row]
                    && (long) DIFFER.invokeExact(
                                    owner,
                                    rows.bits,
                                    row * BIT_WIDTH,
                                    rows.refs,
                                    row * REF_WIDTH,
                                    rows.graphs,
                                    row * GRAPH_WIDTH)
                            == 0
                    && (!HAS_GRAPHS || schema.areGraphsSurelySame(owner, rows, row));
        } catch (Throwable e) {
            throw FusedAccess.unchecked(e);
        }
    }
}
