package dev.offstage.core.internal.tick;

import java.util.Arrays;

/** The entries of a {@link TimingWheel} that fall on one tick, which it can sort by rank without allocating. */
public final class DueList {
    /** A rank is an order times this, plus a key. */
    static final int KEYS = 256;

    private static final int RADIX_BITS = 8;
    private static final int FEW = 48;

    long[] ranks = new long[64];
    int[] entities = new int[64];
    int size;

    private long[] spareRanks = new long[64];
    private int[] spareEntities = new int[64];
    private final int[] counts = new int[1 << RADIX_BITS];

    DueList() {}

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

    void add(long rank, int entity) {
        if (size == ranks.length) {
            ranks = Arrays.copyOf(ranks, 2 * size);
            entities = Arrays.copyOf(entities, 2 * size);
            spareRanks = new long[2 * size];
            spareEntities = new int[2 * size];
        }
        ranks[size] = rank;
        entities[size++] = entity;
    }

    /** A radix sort over the digits in which the ranks differ; an insertion sort for a handful. */
    void sort() {
        if (size <= FEW) {
            sortByInsertion();
            return;
        }
        long varying = 0;
        for (int i = 1; i < size; i++) {
            varying |= ranks[i] ^ ranks[0];
        }
        while (varying != 0) {
            int shift = Long.numberOfTrailingZeros(varying);
            sortByDigit(shift);
            varying &= ~((long) (counts.length - 1) << shift);
        }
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

    private void sortByDigit(int shift) {
        int mask = counts.length - 1;
        Arrays.fill(counts, 0);
        for (int i = 0; i < size; i++) {
            counts[(int) (ranks[i] >>> shift) & mask]++;
        }
        for (int digit = 0, start = 0; digit <= mask; digit++) {
            int entries = counts[digit];
            counts[digit] = start;
            start += entries;
        }
        long[] sortedRanks = spareRanks;
        int[] sortedEntities = spareEntities;
        for (int i = 0; i < size; i++) {
            int at = counts[(int) (ranks[i] >>> shift) & mask]++;
            sortedRanks[at] = ranks[i];
            sortedEntities[at] = entities[i];
        }
        spareRanks = ranks;
        spareEntities = entities;
        ranks = sortedRanks;
        entities = sortedEntities;
    }
}
