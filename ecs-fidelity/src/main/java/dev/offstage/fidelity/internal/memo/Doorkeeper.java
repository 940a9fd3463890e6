package dev.offstage.fidelity.internal.memo;

import java.util.Arrays;

/** Tells whether a key has been seen before, in two bytes a key: a Bloom filter that is emptied when it fills. */
final class Doorkeeper {
    private final int words;
    private long[] bits = new long[0];
    private int keys;

    Doorkeeper(int capacity) {
        words = Integer.highestOneBit(Math.max(256, capacity / 4));
    }

    boolean seenBefore(long hash) {
        if (bits.length == 0) {
            bits = new long[words];
        }
        int word = (int) (hash >>> 32) & (words - 1);
        long mask = 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
        if ((bits[word] & mask) == mask) {
            return true;
        }
        if (++keys > 4 * words) {
            clear();
        }
        bits[word] |= mask;
        return false;
    }

    void clear() {
        Arrays.fill(bits, 0);
        keys = 0;
    }
}
