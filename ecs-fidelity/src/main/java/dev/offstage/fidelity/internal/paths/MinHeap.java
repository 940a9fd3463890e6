package dev.offstage.fidelity.internal.paths;

import java.util.Arrays;

/**
 * A priority queue of {@code long} values by keys of 0 or more, in two arrays. Each node has four children. Keys are kept as
 * their bits, which sort the same, so that the least child is found by arithmetic: a branch for that is mostly mispredicted.
 */
final class MinHeap {
    /** Fills the keys beyond the last, so that a node with any children seems to have four. */
    private static final long NONE = Long.MAX_VALUE;

    private long[] keys = {NONE, NONE, NONE, NONE};
    private long[] values = new long[4];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        Arrays.fill(keys, 0, size, NONE);
        size = 0;
    }

    double leastKey() {
        return Double.longBitsToDouble(keys[0]);
    }

    void add(double key, long value) {
        if (size + 4 == keys.length) {
            keys = Arrays.copyOf(keys, 4 * keys.length);
            values = Arrays.copyOf(values, keys.length);
            Arrays.fill(keys, size, keys.length, NONE);
        }
        long bits = Double.doubleToRawLongBits(key + 0.0);
        int at = size++;
        for (int parent = (at - 1) >> 2; at > 0 && bits < keys[parent]; parent = (at - 1) >> 2) {
            keys[at] = keys[parent];
            values[at] = values[parent];
            at = parent;
        }
        keys[at] = bits;
        values[at] = value;
    }

    /** Removes the value with the least key, and returns it. */
    long remove() {
        long least = values[0];
        long key = keys[--size];
        int at = 0;
        for (int first = 1; first < size; first = 4 * at + 1) {
            int child = lesser(lesser(first, first + 1), lesser(first + 2, first + 3));
            if (key <= keys[child]) {
                break;
            }
            keys[at] = keys[child];
            values[at] = values[child];
            at = child;
        }
        keys[at] = key;
        values[at] = values[size];
        keys[size] = NONE;
        return least;
    }

    private int lesser(int one, int other) {
        return one + ((other - one) & (int) ((keys[other] - keys[one]) >> 63));
    }
}
