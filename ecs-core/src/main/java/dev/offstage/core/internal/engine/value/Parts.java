package dev.offstage.core.internal.engine.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bits and references that objects are taken apart into. A stack, so that a whole graph needs only one. */
final class Parts {
    long[] bits = new long[64];

    @Nullable
    Object[] children = new @Nullable Object[64];

    int bitCount;
    int childCount;

    void bits(long value) {
        if (bitCount == bits.length) {
            bits = Arrays.copyOf(bits, 2 * bitCount);
        }
        bits[bitCount++] = value;
    }

    void child(@Nullable Object value) {
        if (childCount == children.length) {
            children = Arrays.copyOf(children, 2 * childCount);
        }
        children[childCount++] = value;
    }

    void popTo(int bitMark, int childMark) {
        Arrays.fill(children, childMark, childCount, null);
        bitCount = bitMark;
        childCount = childMark;
    }
}
