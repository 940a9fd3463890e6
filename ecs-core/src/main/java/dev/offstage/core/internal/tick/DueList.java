package dev.offstage.core.internal.tick;

import java.util.Arrays;

/** The wake-ups of one tick, each an entity, a key and an order. It sorts them without allocating. */
public final class DueList {
    /** A rank is an order times this, plus a key. */
    static final int KEYS = 256;

    private static final int RADIX_BITS = 9;
    private static final int FEW = 48;

    private long[] ranks = new long[64];
    private int[] entities = new int[64];
    private int size;

    private long[] spareRanks = new long[64];
    private int[] spareEntities = new int[64];
    private final int[] counts = new int[1 << RADIX_BITS];

    public int size() {
        return size;
    }

    public int[] entities() {
        return entities;
    }

    public int entity(int index) {
        return entities[index];
    }

    public int key(int index) {
        return (int) ranks[index] & (KEYS - 1);
    }

    public long order(int index) {
        return ranks[index] >> Integer.numberOfTrailingZeros(KEYS);
    }

    public void clear() {
        size = 0;
    }

    public void add(long order, int entity, int key) {
        if (size == ranks.length) {
            grow();
        }
        ranks[size] = order * KEYS + key;
        entities[size++] = entity;
    }

    /** Sorts by order and then by key: a radix sort over the bits in which ranks differ, or for a handful by insertion. */
    public void sort() {
        if (size > FEW) {
            sortByDigits();
        } else if (size > 1) {
            sortByInsertion();
        }
    }

    /**
     * Sorts a list that is mostly in order already. The entries that are not are moved to {@code strays}, sorted there and
     * merged in again.
     */
    public void sortWith(DueList strays) {
        strays.clear();
        int kept = Math.min(size, 1);
        for (int i = 1; i < size; i++) {
            if (ranks[i] >= ranks[kept - 1]) {
                ranks[kept] = ranks[i];
                entities[kept++] = entities[i];
            } else {
                strays.add(order(i), entities[i], key(i));
            }
        }
        strays.sort();
        for (int left = strays.size; left > 0; left--) {
            for (; kept > 0 && ranks[kept - 1] > strays.ranks[left - 1]; kept--) {
                ranks[kept + left - 1] = ranks[kept - 1];
                entities[kept + left - 1] = entities[kept - 1];
            }
            ranks[kept + left - 1] = strays.ranks[left - 1];
            entities[kept + left - 1] = strays.entities[left - 1];
        }
    }

    private void sortByDigits() {
        long least = ranks[0];
        for (int i = 1; i < size; i++) {
            least = Math.min(least, ranks[i]);
        }
        long varying = 0;
        for (int i = 0; i < size; i++) {
            varying |= ranks[i] - least;
        }
        int top = Long.SIZE - Long.numberOfLeadingZeros(varying);
        for (int shift = Long.numberOfTrailingZeros(varying); shift < top; ) {
            int passes = (top - shift + RADIX_BITS - 1) / RADIX_BITS;
            int bits = (top - shift + passes - 1) / passes;
            sortByDigit(least, shift, (1 << bits) - 1);
            shift += bits;
            shift += shift < top ? Long.numberOfTrailingZeros(varying >>> shift) : 0;
        }
    }

    private void grow() {
        ranks = Arrays.copyOf(ranks, 2 * size);
        entities = Arrays.copyOf(entities, 2 * size);
        spareRanks = new long[2 * size];
        spareEntities = new int[2 * size];
    }

    private void sortByInsertion() {
        for (int i = 1; i < size; i++) {
            long rank = ranks[i];
            int entity = entities[i];
            int at = i;
            for (; at > 0 && ranks[at - 1] > rank; at--) {
                ranks[at] = ranks[at - 1];
                entities[at] = entities[at - 1];
            }
            ranks[at] = rank;
            entities[at] = entity;
        }
    }

    private void sortByDigit(long least, int shift, int mask) {
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = 0; i < size; i++) {
            counts[(int) ((ranks[i] - least) >>> shift) & mask]++;
        }
        for (int digit = 0, start = 0; digit <= mask; digit++) {
            int entries = counts[digit];
            counts[digit] = start;
            start += entries;
        }
        long[] sortedRanks = spareRanks;
        int[] sortedEntities = spareEntities;
        for (int i = 0; i < size; i++) {
            int at = counts[(int) ((ranks[i] - least) >>> shift) & mask]++;
            sortedRanks[at] = ranks[i];
            sortedEntities[at] = entities[i];
        }
        spareRanks = ranks;
        spareEntities = entities;
        ranks = sortedRanks;
        entities = sortedEntities;
    }
}
