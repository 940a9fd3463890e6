package dev.offstage.history.internal.ticks;

import java.util.function.IntPredicate;

/** The one binary search through whatever history keeps in the order of ticks. */
public final class BinarySearch {
    private BinarySearch() {}

    /** Returns the last index below {@code size} that passes, or -1. Those that pass have to come before those that fail. */
    public static int last(int size, IntPredicate passes) {
        int low = -1;
        for (int high = size - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (passes.test(middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
