package dev.offstage.history.internal.log;

import dev.offstage.core.internal.engine.table.Rows;
import java.util.Arrays;

/** The {@link Deltas} of one page, a segment for each tick on which it changed. */
final class Segments {
    final Bytes bytes;
    long[] ticks;

    /** Where each segment starts, and then where the last one ends. */
    int[] offsets;

    int count;

    Segments(int segments, int capacity) {
        bytes = new Bytes(capacity);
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

    /** Moves a page from after one number of segments to after another. */
    void play(int from, int to, Rows page, Dictionary refs, long[] touched) {
        for (int i = from; i < to; i++) {
            Deltas.apply(bytes.data, offsets[i], offsets[i + 1], true, page, refs, touched);
        }
        for (int i = from - 1; i >= to; i--) {
            Deltas.apply(bytes.data, offsets[i], offsets[i + 1], false, page, refs, touched);
        }
    }

    void trim() {
        bytes.data = bytes.trimmed();
        ticks = Arrays.copyOf(ticks, count);
        offsets = Arrays.copyOf(offsets, count + 1);
    }

    long heapBytes() {
        return 104 + bytes.data.length + 12L * ticks.length;
    }
}
