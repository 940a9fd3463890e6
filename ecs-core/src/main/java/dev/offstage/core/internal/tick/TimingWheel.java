package dev.offstage.core.internal.tick;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Wake-ups by tick: a wheel for the near future and a heap for the rest. Once warm it allocates nothing.
 *
 * <p>An entry is an entity, a small key and an order (the stable id). Entries cannot be cancelled: the owner knows the
 * true due tick, and the wheel asks it when it drops stale ones to bound its size.
 */
public final class TimingWheel {
    /** Keys run from 0 to one less than this. */
    public static final int KEYS = DueList.KEYS;

    private static final int SLOTS = 4096;

    /** A chunk is a link to the one before it and a spare word, then entries of two words each. */
    private static final int CHUNK = 64;

    /** Slots hold the low half of a tick, which tells it only from this far away. */
    private static final long REACH = 1 << 30;

    /** Whoever keeps the true due ticks. */
    public interface Owner {
        /** Whether this entity, if it still has this order, is to wake at this tick for this key. */
        boolean isDue(int entity, int key, long order, long tick);
    }

    private record Entry(long tick, long rank, int entity) {}

    private final Owner owner;
    private final PriorityQueue<Entry> far = new PriorityQueue<>(Comparator.comparingLong(Entry::tick));
    private final DueList due = new DueList();

    /** For each slot, where its newest chunk's entries end; or 0. An entry is its rank, then entity and low half of tick. */
    private final int[] ends = new int[SLOTS];

    /** A bit for each slot that has entries. */
    private final long[] used = new long[SLOTS / Long.SIZE];

    private long[] pool = new long[16 * CHUNK];
    private int poolEnd = CHUNK;
    private int freeChunk;

    private long now;
    /** The latest that {@link #now} has been since the slots were last empty. */
    private long latest;

    private int size;
    private int compactAt = SLOTS;

    public TimingWheel(Owner owner) {
        this.owner = owner;
    }

    /** Entries held, stale ones included. */
    public int size() {
        return size;
    }

    /**
     * Follows a restore to {@code tick} and keeps the entries. Add those of the entities that changed again. Going back
     * is free: an entry that comes round a lap early is recognised and stays.
     */
    public void moveTo(long tick) {
        latest = Math.max(latest, now);
        if (latest - tick > REACH) {
            moveSlotsToHeap();
            latest = tick;
        }
        now = tick;
    }

    /** No entry is due after the present tick and before this one, which is {@link Scheduled#NEVER} if there is none. */
    public long nextDue() {
        long next = far.isEmpty() ? Scheduled.NEVER : far.peek().tick();
        for (long tick = now + 1; size > far.size() && tick <= now + SLOTS; tick = (tick | (Long.SIZE - 1)) + 1) {
            long ahead = used[((int) tick & (SLOTS - 1)) / Long.SIZE] >>> tick;
            if (ahead != 0) {
                long near = tick + Long.numberOfTrailingZeros(ahead);
                return Math.min(next, near);
            }
        }
        return next;
    }

    private void moveSlotsToHeap() {
        for (int slot = 0; slot < SLOTS; slot++) {
            for (int end = ends[slot]; end != 0; end = (int) pool[(end - 1) & -CHUNK]) {
                for (int at = ((end - 1) & -CHUNK) + 2; at < end; at += 2) {
                    far.add(new Entry(tickAt(at), pool[at], (int) (pool[at + 1] >> 32)));
                }
            }
        }
        emptySlots();
    }

    private long tickAt(int at) {
        return now + (int) (pool[at + 1] - now);
    }

    /** Adds an entry for a tick that has not fired yet. The owner must already know the due tick. */
    public void add(long tick, long order, int entity, int key) {
        if (size >= compactAt) {
            compact();
        }
        insert(tick, order * KEYS + key, entity);
    }

    /**
     * Takes out this tick's entries, by order and then by key, in a list that the next call reuses. Some may be stale, or
     * there twice. Call it for every tick in turn, or {@link #moveTo} past those before {@link #nextDue}.
     */
    public DueList take(long tick) {
        now = tick;
        while (!far.isEmpty() && far.peek().tick() - now < SLOTS) {
            Entry entry = far.remove();
            size--;
            if (entry.tick() >= now) {
                insert(entry.tick(), entry.rank(), entry.entity());
            }
        }
        due.size = 0;
        sift((int) tick & (SLOTS - 1), true);
        due.sort();
        return due;
    }

    /** Drops every entry. */
    public void clear() {
        far.clear();
        size = 0;
        emptySlots();
    }

    private void emptySlots() {
        Arrays.fill(ends, 0);
        Arrays.fill(used, 0);
        poolEnd = CHUNK;
        freeChunk = 0;
    }

    private void insert(long tick, long rank, int entity) {
        size++;
        if (tick - now >= SLOTS) {
            far.add(new Entry(tick, rank, entity));
            return;
        }
        int slot = (int) tick & (SLOTS - 1);
        int at = ends[slot];
        if (at % CHUNK == 0) {
            int chunk = obtainChunk();
            pool[chunk] = at;
            at = chunk + 2;
            used[slot / Long.SIZE] |= 1L << slot;
        }
        pool[at] = rank;
        pool[at + 1] = (long) entity << 32 | (tick & 0xFFFFFFFFL);
        ends[slot] = at + 2;
    }

    private int obtainChunk() {
        int chunk = freeChunk;
        if (chunk != 0) {
            freeChunk = (int) pool[chunk];
            return chunk;
        }
        poolEnd += CHUNK;
        if (poolEnd > pool.length) {
            pool = Arrays.copyOf(pool, 2 * pool.length);
        }
        return poolEnd - CHUNK;
    }

    /** Empties a slot and puts back what is still to come. When firing, this tick's entries go to {@link #due}. */
    private void sift(int slot, boolean firing) {
        int end = ends[slot];
        ends[slot] = 0;
        used[slot / Long.SIZE] &= ~(1L << slot);
        Set<Entry> kept = firing || end == 0 ? null : new HashSet<>();
        while (end != 0) {
            int chunk = (end - 1) & -CHUNK;
            for (int at = chunk + 2; at < end; at += 2) {
                long rank = pool[at];
                int entity = (int) (pool[at + 1] >> 32);
                long tick = tickAt(at);
                size--;
                if (kept == null && tick == now) {
                    due.add(rank, entity);
                } else if (isLive(tick, rank, entity)
                        && (kept == null ? tick > now : kept.add(new Entry(tick, rank, entity)))) {
                    insert(tick, rank, entity);
                }
            }
            end = (int) pool[chunk];
            pool[chunk] = freeChunk;
            freeChunk = chunk;
        }
    }

    /** Drops stale entries and twins. Runs when the size has doubled, so it costs a constant per entry added. */
    private void compact() {
        for (int slot = 0; slot < SLOTS; slot++) {
            sift(slot, false);
        }
        Set<Entry> kept = new HashSet<>();
        size -= far.size();
        far.removeIf(entry -> !isLive(entry.tick(), entry.rank(), entry.entity()) || !kept.add(entry));
        size += far.size();
        compactAt = Math.max(SLOTS, 2 * size);
    }

    private boolean isLive(long tick, long rank, int entity) {
        return owner.isDue(entity, (int) rank & (KEYS - 1), rank / KEYS, tick);
    }
}
