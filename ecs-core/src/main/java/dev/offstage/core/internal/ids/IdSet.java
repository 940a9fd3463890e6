package dev.offstage.core.internal.ids;

import java.util.Arrays;

/**
 * A set of ids as bits, for the paths that every entity takes. Artemis's {@code BitVector} has subclasses here, so each
 * call on one checks its class, and the JDK's {@code BitSet} keeps count of its words.
 */
public final class IdSet {
    private long[] words = new long[16];

    /** Safe for any {@code int}. */
    public boolean contains(int id) {
        return id >>> 6 < words.length && (words[id >>> 6] & 1L << id) != 0;
    }

    public void add(int id) {
        if (id >>> 6 >= words.length) {
            growTo(id);
        }
        words[id >>> 6] |= 1L << id;
    }

    /** Returns whether it was there. */
    public boolean remove(int id) {
        boolean was = contains(id);
        if (was) {
            words[id >>> 6] &= ~(1L << id);
        }
        return was;
    }

    public void set(int id, boolean member) {
        if (member) {
            add(id);
        } else {
            remove(id);
        }
    }

    /** The first member from this id on, or -1. */
    public int next(int from) {
        long mask = -1L << from;
        for (int word = from >>> 6; word < words.length; word++, mask = -1) {
            if ((words[word] & mask) != 0) {
                return word << 6 | Long.numberOfTrailingZeros(words[word] & mask);
            }
        }
        return -1;
    }

    /** The first id from this one on that is no member, or the first of the next word of bits if that comes sooner. */
    int skipMembers(int from) {
        return from >>> 6 < words.length ? from + Long.numberOfTrailingZeros(~(words[from >>> 6] >>> from)) : from;
    }

    public void clear() {
        Arrays.fill(words, 0);
    }

    private void growTo(int id) {
        words = Arrays.copyOf(words, 2 * (id >>> 6));
    }
}
