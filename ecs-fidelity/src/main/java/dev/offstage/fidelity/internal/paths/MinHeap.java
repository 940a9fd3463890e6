package dev.offstage.fidelity.internal.paths;

import java.util.Arrays;

/** A priority queue of {@code long} values by {@code double} keys, in two arrays. Each node has four children. */
final class MinHeap {
    private double[] keys = new double[64];
    private long[] values = new long[64];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void clear() {
        size = 0;
    }

    double leastKey() {
        return keys[0];
    }

    void add(double key, long value) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        int at = size++;
        for (int parent = (at - 1) >> 2; at > 0 && key < keys[parent]; parent = (at - 1) >> 2) {
            keys[at] = keys[parent];
            values[at] = values[parent];
            at = parent;
        }
        keys[at] = key;
        values[at] = value;
    }

    /** Removes the value with the least key, and returns it. */
    long remove() {
        long least = values[0];
        double key = keys[--size];
        int at = 0;
        for (int first = 1; first < size; first = 4 * at + 1) {
            int child = first;
            for (int other = first + 1, end = Math.min(first + 4, size); other < end; other++) {
                child = keys[other] < keys[child] ? other : child;
            }
            if (key <= keys[child]) {
                break;
            }
            keys[at] = keys[child];
            values[at] = values[child];
            at = child;
        }
        keys[at] = key;
        values[at] = values[size];
        return least;
    }
}
