package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.platform.NewerApi;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Never loaded as it is: {@link FusedAccess} defines a hidden copy of this class per component type. The handles are
 * constants there, so the JIT compiles each copy's loop as if it had been written for that type.
 */
@NewerApi
final class FusedTemplate extends ColumnAccess {
    private static final MethodHandle READ = handle(0);
    private static final MethodHandle WRITE = handle(1);
    private static final MethodHandle DIFFER = handle(2);

    private static MethodHandle handle(int index) {
        try {
            return MethodHandles.classDataAt(MethodHandles.lookup(), "_", MethodHandle.class, index);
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
    void scan(@Nullable Object[] data, Rows rows, long[] words, Schema schema, IntArrayList suspects) {
        boolean[] present = rows.present;
        long[] bits = rows.bits;
        @Nullable Object[] refs = rows.refs;
        @Nullable Graph[] graphs = rows.graphs;
        int first = rows.first;
        int bitWidth = rows.bitWidth;
        int refWidth = rows.refWidth;
        int graphWidth = rows.graphWidth;
        boolean hasGraphs = schema.hasGraphSlots();
        try {
            for (int word = 0; word < words.length; word++) {
                for (long left = words[word]; left != 0; left &= left - 1) {
                    int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                    Object owner = first + row < data.length ? data[first + row] : null;
                    boolean had = row < present.length && present[row];
                    if (owner == null && !had) {
                        words[word] &= ~(1L << row);
                    } else if (owner == null
                            || !had
                            || (long) DIFFER.invokeExact(owner, bits, row * bitWidth, refs, row * refWidth, graphs, row * graphWidth) != 0
                            || (hasGraphs && !schema.areGraphsSurelySame(owner, rows, row))) {
                        suspects.add(first + row);
                    }
                }
            }
        } catch (Throwable e) {
            throw FusedAccess.unchecked(e);
        }
    }
}
