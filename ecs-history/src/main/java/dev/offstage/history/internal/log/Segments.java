package dev.offstage.history.internal.log;

import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.Bytes;
import java.util.Arrays;

/** The changes of one strip, a segment for each tick that had any. */
final class Segments {
    private static final int OWN_BYTES =
            HeapSizes.ofInstance(Segments.class) + HeapSizes.ofInstance(Bytes.class) + 3 * HeapSizes.ARRAY_HEADER;

    final Bytes bytes;
    long[] ticks;

    /** Where each segment starts, and then where the last one ends. */
    int[] offsets;

    int count;

    Segments(int segments, int capacity) {
        this(segments, new Bytes(capacity));
    }

    Segments(int segments, Bytes bytes) {
        this.bytes = bytes;
        ticks = new long[segments];
        offsets = new int[segments + 1];
    }

    /** Ends the segment that has been written to {@link #bytes}. */
    void end(long tick) {
        if (count == ticks.length) {
            ticks = Arrays.copyOf(ticks, count + count / 2 + 1);
            offsets = Arrays.copyOf(offsets, ticks.length + 1);
        }
        ticks[count++] = tick;
        offsets[count] = bytes.at;
    }

    /** How many segments are at or before the tick. */
    int upTo(long tick) {
        int found = Arrays.binarySearch(ticks, 0, count, tick);
        return found >= 0 ? found + 1 : -found - 1;
    }

    void cut(int kept) {
        count = kept;
        bytes.at = offsets[kept];
    }

    void trim() {
        bytes.data = bytes.trimmed();
        ticks = Arrays.copyOf(ticks, count);
        offsets = Arrays.copyOf(offsets, count + 1);
    }

    long heapBytes() {
        return OWN_BYTES + bytes.data.length + (long) (Long.BYTES + Integer.BYTES) * ticks.length;
    }
}
