package dev.offstage.core.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Wake-ups by tick: a wheel for the near future and a heap for the rest. Once warm it allocates nothing.
 *
 * <p>An entry is an entity, a small key and an order (the stable id). Entries cannot be cancelled: the owner knows the
 * true due tick, and the wheel asks it, both before it wakes an entry and when it drops stale ones to bound its size.
 */
public final class TimingWheel {
    /** Keys run from 0 to one less than this. */
    public static final int KEYS = 256;

    private static final int SLOTS = 4096;
    private static final int RADIX_BITS = 8;
    private static final int SMALL = 48;

    /** Whoever keeps the true due ticks. */
    public interface Owner {
        /** Whether this entity, if it still has this order, is to wake at this tick for this key. */
        boolean isDue(int entity, int key, long order, long tick);

        /** Has to make {@link #isDue} false for this tick, or an entry that was added twice wakes twice. */
        void wake(int entity, int key);
    }

    private record Far(long tick, long rank, int entity) {}

    private final Owner owner;
    private final PriorityQueue<Far> far = new PriorityQueue<>(Comparator.comparingLong(Far::tick));

    // Entries are nodes of per-slot lists in one pool, three longs each: rank, entity with next node, tick.
    private final int[] heads = new int[SLOTS];
    private long[] pool = new long[256];
    private int poolEnd = 2;
    private int freeNode;

    private long[] ranks = new long[64];
    private int[] entities = new int[64];
    private long[] spareRanks = new long[64];
    private int[] spareEntities = new int[64];
    private final int[] counts = new int[1 << RADIX_BITS];

    private long now;
    private int size;
    private int compactAt = SLOTS;

    public TimingWheel(Owner owner) {
        this.owner = owner;
    }

    /** Entries held, stale ones included. */
    public int size() {
        return size;
    }

    /** Drops every entry. The next tick to fire is the one after {@code tick}. */
    public void reset(long tick) {
        Arrays.fill(heads, 0);
        far.clear();
        poolEnd = 2;
        freeNode = 0;
        size = 0;
        now = tick;
    }

    /**
     * Follows a restore to {@code tick} and keeps the entries. Add those of the entities that changed again. Going back
     * is free: an entry that comes round a lap early is recognised and stays.
     */
    public void moveTo(long tick) {
        now = tick;
    }

    /** Adds an entry for a tick that has not fired yet. The owner must already know the due tick. */
    public void add(long tick, long order, int entity, int key) {
        if (size >= compactAt) {
            compact();
        }
        size++;
        long rank = order * KEYS + key;
        if (tick - now >= SLOTS) {
            far.add(new Far(tick, rank, entity));
        } else {
            link(tick, rank, entity);
        }
    }

    /** Wakes what is due at this tick, by order and then by key. Call it for every tick in turn. */
    public void fire(long tick) {
        now = tick;
        while (!far.isEmpty() && far.peek().tick() - now < SLOTS) {
            Far entry = far.remove();
            if (entry.tick() >= now) {
                link(entry.tick(), entry.rank(), entry.entity());
            } else {
                size--;
            }
        }
        int count = take((int) tick & (SLOTS - 1));
        sort(count);
        long[] dueRanks = ranks;
        int[] dueEntities = entities;
        for (int i = 0; i < count; i++) {
            int key = (int) (dueRanks[i] % KEYS);
            if (owner.isDue(dueEntities[i], key, dueRanks[i] / KEYS, tick)) {
                owner.wake(dueEntities[i], key);
            }
        }
    }

    private void link(long tick, long rank, int entity) {
        int node = freeNode;
        if (node != 0) {
            freeNode = (int) pool[node + 1];
        } else {
            node = poolEnd;
            poolEnd += 3;
            if (poolEnd > pool.length) {
                pool = Arrays.copyOf(pool, 2 * poolEnd);
            }
        }
        int slot = (int) tick & (SLOTS - 1);
        pool[node] = rank;
        pool[node + 1] = (long) entity << 32 | heads[slot];
        pool[node + 2] = tick;
        heads[slot] = node;
    }

    /** Empties a slot into {@link #ranks} and {@link #entities}, but for entries of a later lap. */
    private int take(int slot) {
        int count = 0;
        int node = heads[slot];
        heads[slot] = 0;
        while (node != 0) {
            long rank = pool[node];
            int entity = (int) (pool[node + 1] >> 32);
            int next = (int) pool[node + 1];
            long tick = pool[node + 2];
            pool[node + 1] = freeNode;
            freeNode = node;
            node = next;
            if (tick > now) {
                link(tick, rank, entity);
                continue;
            }
            size--;
            if (count == ranks.length) {
                ranks = Arrays.copyOf(ranks, 2 * count);
                entities = Arrays.copyOf(entities, 2 * count);
                spareRanks = new long[2 * count];
                spareEntities = new int[2 * count];
            }
            ranks[count] = rank;
            entities[count++] = entity;
        }
        return count;
    }

    /** A radix sort over the digits in which the ranks differ; an insertion sort for a handful. */
    private void sort(int count) {
        if (count <= SMALL) {
            for (int i = 1; i < count; i++) {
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
            return;
        }
        long varying = 0;
        for (int i = 1; i < count; i++) {
            varying |= ranks[i] ^ ranks[0];
        }
        while (varying != 0) {
            int shift = Long.numberOfTrailingZeros(varying);
            sortByDigit(count, shift);
            varying &= ~((long) (counts.length - 1) << shift);
        }
    }

    private void sortByDigit(int count, int shift) {
        int mask = counts.length - 1;
        Arrays.fill(counts, 0);
        for (int i = 0; i < count; i++) {
            counts[(int) (ranks[i] >>> shift) & mask]++;
        }
        for (int digit = 0, start = 0; digit <= mask; digit++) {
            int entries = counts[digit];
            counts[digit] = start;
            start += entries;
        }
        long[] sortedRanks = spareRanks;
        int[] sortedEntities = spareEntities;
        for (int i = 0; i < count; i++) {
            int at = counts[(int) (ranks[i] >>> shift) & mask]++;
            sortedRanks[at] = ranks[i];
            sortedEntities[at] = entities[i];
        }
        spareRanks = ranks;
        spareEntities = entities;
        ranks = sortedRanks;
        entities = sortedEntities;
    }

    /** Drops stale entries and twins. Runs when the size has doubled, so it costs a constant per entry added. */
    private void compact() {
        Set<Far> kept = new HashSet<>();
        far.removeIf(entry -> !isLive(entry.tick(), entry.rank(), entry.entity()) || !kept.add(entry));
        size = far.size();
        for (int slot = 0; slot < SLOTS; slot++) {
            compact(slot);
        }
        compactAt = Math.max(SLOTS, 2 * size);
    }

    private void compact(int slot) {
        int node = heads[slot];
        if (node == 0) {
            return;
        }
        heads[slot] = 0;
        Set<Far> kept = new HashSet<>();
        while (node != 0) {
            Far entry = new Far(pool[node + 2], pool[node], (int) (pool[node + 1] >> 32));
            int next = (int) pool[node + 1];
            pool[node + 1] = freeNode;
            freeNode = node;
            node = next;
            if (isLive(entry.tick(), entry.rank(), entry.entity()) && kept.add(entry)) {
                link(entry.tick(), entry.rank(), entry.entity());
                size++;
            }
        }
    }

    private boolean isLive(long tick, long rank, int entity) {
        return owner.isDue(entity, (int) (rank % KEYS), rank / KEYS, tick);
    }
}
