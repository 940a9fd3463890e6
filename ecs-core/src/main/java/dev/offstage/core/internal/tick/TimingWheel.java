package dev.offstage.core.internal.tick;

import dev.offstage.core.internal.ids.IdAllocator;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Wake-ups by tick: a wheel for the near future and a heap for the rest. Once warm it allocates nothing.
 *
 * <p>An entry is an entity, a small key and an order. Entries cannot be cancelled: the owner knows the true due tick, and
 * the wheel asks it when it drops stale ones to bound its size.
 */
public final class TimingWheel {
    /** Keys run from 0 to one less than this. */
    public static final int KEYS = DueList.KEYS;

    private static final int LAP = 4096;

    /** An entry's first word is its entity, its key and this many low bits of its tick. A second word has its order. */
    private static final int TICK_BITS = 24;

    /** Those bits tell a tick only from this far away. */
    private static final long REACH = 1 << (TICK_BITS - 2);

    /** Whoever keeps the true due ticks. */
    public interface Owner {
        /** Whether this entity, if it still has this order, is to wake at this tick for this key. */
        boolean isDue(int entity, int key, long order, long tick);
    }

    private record Entry(long tick, long order, int entity, int key) {}

    private final Owner owner;

    /** Null if entries have orders of their own. */
    private final @Nullable IdAllocator ids;

    private final TickBuckets near;
    private final PriorityQueue<Entry> far = new PriorityQueue<>(Comparator.comparingLong(Entry::tick));
    private final DueList due = new DueList();

    private long now;

    /** The latest that {@link #now} has been since the buckets were last empty. */
    private long latest;

    private int compactAt = LAP;

    /** A wheel whose entries are added with their orders. */
    public TimingWheel(Owner owner) {
        this(null, owner);
    }

    /** Given ids, a wheel whose order is the stable id that an entity has when it wakes. Its entries are one word each. */
    public TimingWheel(@Nullable IdAllocator ids, Owner owner) {
        this.owner = owner;
        this.ids = ids;
        near = new TickBuckets(LAP, ids == null ? 2 : 1);
    }

    /** Entries held, stale ones included. */
    public int size() {
        return near.size() + far.size();
    }

    /**
     * Follows a jump or a restore to {@code tick}, and keeps the entries. Add those of the entities that changed again.
     * Going back is free: an entry that comes round a lap early is recognised and stays.
     */
    public void moveTo(long tick) {
        latest = Math.max(latest, now);
        if (latest - tick > REACH) {
            moveAllToHeap();
            latest = tick;
        }
        now = tick;
    }

    /** No entry is due after the present tick and before this one, which is {@link Scheduled#NEVER} if there is none. */
    public long nextDue() {
        long next = near.nextAfter(now);
        return far.isEmpty() ? next : Math.min(next, far.peek().tick());
    }

    /** Adds an entry, in stable-id order, for a tick that has not fired yet. The owner must already know the due tick. */
    public void add(long tick, int entity, int key) {
        add(tick, 0, entity, key);
    }

    /** The same for a wheel whose entries have orders of their own. */
    public void add(long tick, long order, int entity, int key) {
        if (size() >= compactAt) {
            compact();
        }
        insert(tick, order, entity, key);
    }

    /**
     * Takes out this tick's entries, by order and then by key, in a list that the next call reuses. Some may be stale, or
     * there twice. Call it for every tick in turn, or {@link #moveTo} past those before {@link #nextDue}.
     */
    public DueList take(long tick) {
        now = tick;
        if (!far.isEmpty()) {
            bringNear();
        }
        due.clear();
        int count = near.take(tick);
        if (count > 0) {
            list(count);
        }
        return due;
    }

    /** Drops every entry. */
    public void clear() {
        far.clear();
        near.clear();
    }

    private void moveAllToHeap() {
        for (int bucket = 0; bucket < LAP; bucket++) {
            for (int i = near.take(bucket) - 1; i >= 0; i--) {
                far.add(taken(i));
            }
        }
    }

    private void bringNear() {
        while (!far.isEmpty() && far.peek().tick() - now < LAP) {
            Entry entry = far.remove();
            if (entry.tick() >= now) {
                insert(entry);
            }
        }
    }

    /** Sorts the taken entries that are due now into the list, and puts back those of a later lap. */
    private void list(int count) {
        for (int i = 0; i < count; i++) {
            long word = wordOf(i);
            if (tickOf(word) == now) {
                due.add(orderOf(i), entityOf(word), keyOf(word));
            } else if (tickOf(word) > now && isLive(taken(i))) {
                insert(taken(i));
            }
        }
        due.sort();
    }

    private void insert(Entry entry) {
        insert(entry.tick(), entry.order(), entry.entity(), entry.key());
    }

    private void insert(long tick, long order, int entity, int key) {
        if (tick - now >= LAP) {
            far.add(new Entry(tick, order, entity, key));
            return;
        }
        int at = near.add(tick);
        near.words()[at] = (long) entity << 32 | (long) key << TICK_BITS | (tick & ((1 << TICK_BITS) - 1));
        if (ids == null) {
            near.words()[at + 1] = order;
        }
    }

    /** Drops stale entries and twins. Runs when the size has doubled, so it costs a constant per entry added. */
    private void compact() {
        for (int bucket = 0; bucket < LAP; bucket++) {
            int count = near.take(bucket);
            Set<Entry> kept = count == 0 ? Set.of() : new HashSet<>();
            for (int i = 0; i < count; i++) {
                Entry entry = taken(i);
                if (isLive(entry) && kept.add(entry)) {
                    insert(entry);
                }
            }
        }
        Set<Entry> kept = new HashSet<>();
        far.removeIf(entry -> !isLive(entry) || !kept.add(entry));
        compactAt = Math.max(LAP, 2 * size());
    }

    private boolean isLive(Entry entry) {
        long order = ids == null ? entry.order() : ids.stableId(entry.entity());
        return owner.isDue(entry.entity(), entry.key(), order, entry.tick());
    }

    private Entry taken(int index) {
        long word = wordOf(index);
        return new Entry(tickOf(word), ids == null ? orderOf(index) : 0, entityOf(word), keyOf(word));
    }

    private long wordOf(int index) {
        return near.taken()[ids == null ? 2 * index : index];
    }

    private long orderOf(int index) {
        return ids == null ? near.taken()[2 * index + 1] : ids.stableId(entityOf(wordOf(index)));
    }

    private long tickOf(long word) {
        return now + ((word - now) << (Long.SIZE - TICK_BITS) >> (Long.SIZE - TICK_BITS));
    }

    private static int entityOf(long word) {
        return (int) (word >> 32);
    }

    private static int keyOf(long word) {
        return (int) word >>> TICK_BITS;
    }
}
