package dev.offstage.fidelity.internal.memo;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.offstage.fidelity.motion.Body;
import java.util.Arrays;

/**
 * Remembers legs by layout index, starting body, length limit and phase, in one flat array with chained buckets.
 *
 * <p>A leg that asked for phases is a path through the table. The entry without a phase names a modulus; the entry for
 * the start tick's remainder holds the leg, or names a greater modulus. So a key holds only the periods that its leg met.
 *
 * <p>Once a sixteenth full, it admits a leg on second sight only. When full, it evicts an entry that has not been hit
 * since the clock hand last passed.
 */
public final class LegMemo {
    // An entry: layout index, six words of body, limit and phase; six words of body, result, and the chain.
    private static final int KEY = 8;
    private static final int PHASE = 7;
    private static final int END = 8;
    private static final int RESULT = 14;
    private static final int CHAIN = 15;
    private static final int STRIDE = 16;

    // The result word: the ending in the high half, these flags, and the ticks or a modulus in the low 16 bits.
    private static final long BRANCH = 1L << 16;
    private static final long USED = 1L << 17;

    private static final int FIRST_SIZE = 64;

    private final int capacity;
    private final Doorkeeper doorkeeper;
    private final long[] key = new long[KEY];

    private long[] entries = new long[0];

    /** Here and in a chain word's low half: an entry's number plus 1, or 0. The high half keeps the entry's hash. */
    private int[] buckets = new int[1];

    private int size;
    private int hand;
    private long hits;
    private long misses;
    private long evictions;

    public LegMemo(int capacity) {
        this.capacity = capacity;
        doorkeeper = new Doorkeeper(capacity);
    }

    /** Fills {@code out}, whose body may be {@code start}, if the leg is known. */
    public boolean find(long layout, Body start, int limit, long startTick, Leg out) {
        setKey(layout, start, limit);
        long periods = Periods.NONE;
        for (int at = locate(hash()); at >= 0; at = locate(hash())) {
            long result = entries[at + RESULT];
            if ((result & USED) == 0) {
                entries[at + RESULT] = result | USED;
            }
            if ((result & BRANCH) == 0) {
                read(at + END, out.body);
                out.ticks = (char) result;
                out.ending = (int) (result >> 32);
                out.periods = periods;
                hits++;
                return true;
            }
            periods = Periods.with(periods, (char) result);
            setPhase(limit, (char) result, startTick);
        }
        misses++;
        return false;
    }

    /** The hash of a key that will soon be looked up, for {@link #firstLink}. */
    public int hashOf(long layout, Body start, int limit) {
        setKey(layout, start, limit);
        return (int) hash();
    }

    /** Where a look-up would begin, or 0. With {@link #nextLink}, this is only for reading ahead. */
    public int firstLink(int hash) {
        return buckets[hash & (buckets.length - 1)];
    }

    /** Reads each cache line of a link's entry, and returns the link after it, or 0 if the entry has this hash. */
    public int nextLink(int link, int hash) {
        if (link == 0) {
            return 0;
        }
        int at = (link - 1) * STRIDE;
        long others = (entries[at] & entries[at + END]) >>> 63; // 0, since no layout's index is negative
        return hashOf(link - 1) == hash ? (int) others : (int) entries[at + CHAIN];
    }

    /** Counts a leg that was found where a launcher had kept it. */
    public void countHit() {
        hits++;
    }

    /** False if nothing is to be remembered. */
    public boolean isEnabled() {
        return capacity > 0;
    }

    /** Offers a whole leg, which is kept if it is new and admitted. */
    public void offer(long layout, Body start, int limit, long startTick, Leg leg) {
        if (capacity == 0 || leg.periods == Periods.TOO_MANY) {
            return;
        }
        setKey(layout, start, limit);
        for (long periods = leg.periods; periods != Periods.NONE; periods = Periods.rest(periods)) {
            int at = admit();
            if (at >= 0) {
                entries[at + RESULT] = BRANCH | Periods.first(periods);
            }
            setPhase(limit, Periods.first(periods), startTick);
        }
        int at = admit();
        if (at >= 0) {
            write(leg.body, entries, at + END);
            entries[at + RESULT] = (long) leg.ending << 32 | leg.ticks;
        }
    }

    public void clear() {
        entries = new long[0];
        buckets = new int[1];
        size = 0;
        hand = 0;
        doorkeeper.clear();
    }

    public int size() {
        return size;
    }

    public long hits() {
        return hits;
    }

    public long misses() {
        return misses;
    }

    public long evictions() {
        return evictions;
    }

    private void setKey(long layout, Body start, int limit) {
        key[0] = layout;
        write(start, key, 1);
        key[PHASE] = limit;
    }

    private void setPhase(int limit, int modulus, long startTick) {
        key[PHASE] = (long) Math.floorMod(startTick, modulus) << 32 | (long) modulus << 16 | limit;
    }

    private long hash() {
        long hash = 0;
        for (int i = 0; i < KEY; i++) {
            hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        hash *= 0xD6E8FEB86659FD93L;
        return hash ^ hash >>> 32;
    }

    /** The offset of the key's entry, or -1. */
    private int locate(long hash) {
        for (int link = buckets[(int) hash & (buckets.length - 1)]; link != 0; ) {
            int at = (link - 1) * STRIDE;
            long difference = 0;
            for (int i = 0; i < KEY; i++) {
                difference |= entries[at + i] ^ key[i];
            }
            if (difference == 0) {
                return at;
            }
            link = (int) entries[at + CHAIN];
        }
        return -1;
    }

    /** The offset of a new entry for the key, or -1 if it has one already or is turned away. */
    private int admit() {
        long hash = hash();
        if (locate(hash) >= 0 || (size >= capacity / 16 && !doorkeeper.seenBefore(hash))) {
            return -1;
        }
        int entry = size < capacity ? append() : evict();
        System.arraycopy(key, 0, entries, entry * STRIDE, KEY);
        link(entry, (int) hash);
        return entry * STRIDE;
    }

    private int append() {
        if (size * STRIDE == entries.length) {
            int room = Math.min(capacity, Math.max(FIRST_SIZE, size + size / 2));
            entries = Arrays.copyOf(entries, room * STRIDE);
            buckets = new int[4 * Integer.highestOneBit(room)];
            for (int entry = 0; entry < size; entry++) {
                link(entry, hashOf(entry));
            }
        }
        return size++;
    }

    private int evict() {
        while ((entries[hand * STRIDE + RESULT] & USED) != 0) {
            entries[hand * STRIDE + RESULT] &= ~USED;
            hand = (hand + 1) % size;
        }
        int victim = hand;
        hand = (hand + 1) % size;
        int bucket = hashOf(victim) & (buckets.length - 1);
        int link = buckets[bucket];
        buckets[bucket] = 0;
        while (link != 0) {
            int entry = link - 1;
            link = (int) entries[entry * STRIDE + CHAIN];
            if (entry != victim) {
                link(entry, hashOf(entry));
            }
        }
        evictions++;
        return victim;
    }

    private void link(int entry, int hash) {
        int bucket = hash & (buckets.length - 1);
        entries[entry * STRIDE + CHAIN] = (long) hash << 32 | buckets[bucket];
        buckets[bucket] = entry + 1;
    }

    private int hashOf(int entry) {
        return (int) (entries[entry * STRIDE + CHAIN] >> 32);
    }

    private static void write(Body body, long[] words, int at) {
        words[at] = doubleToRawLongBits(body.x);
        words[at + 1] = doubleToRawLongBits(body.y);
        words[at + 2] = doubleToRawLongBits(body.vx);
        words[at + 3] = doubleToRawLongBits(body.vy);
        words[at + 4] = doubleToRawLongBits(body.radius);
        words[at + 5] = body.data;
    }

    private void read(int at, Body body) {
        body.at(longBitsToDouble(entries[at]), longBitsToDouble(entries[at + 1]))
                .velocity(longBitsToDouble(entries[at + 2]), longBitsToDouble(entries[at + 3]))
                .radius(longBitsToDouble(entries[at + 4]))
                .data(entries[at + 5]);
    }
}
