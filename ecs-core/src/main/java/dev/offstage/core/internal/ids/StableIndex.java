package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * Finds entities by stable id. Stable ids count up, so a ring indexed by their low bits is written in order, which is far
 * kinder to the cache than a hash table. Only an entity that outlives a lap of the ring moves to one.
 *
 * <p>Nothing is removed when an entity goes. What is found is checked against the allocator instead. Most entities
 * come and go with nobody asking for them, so a new one is only a bit here until a look-up fails. Light ones get their ids in
 * turn, so a whole word of bits is set for the first of them.
 */
final class StableIndex {
    private static final int FEWEST_TO_SWEEP = 64;

    private final IdAllocator allocator;
    private final int[] ring;
    private final Long2IntOpenHashMap elders = new Long2IntOpenHashMap();
    private final SparseIds unindexed = new SparseIds();
    private final SparseIds unindexedFromRing = new SparseIds();
    private final IntArrayList listed = new IntArrayList();
    private int sweepAt = FEWEST_TO_SWEEP;

    /** The word of {@link #unindexedFromRing} that was set last, or -1. */
    private int lastWord = -1;

    StableIndex(IdAllocator allocator) {
        this.allocator = allocator;
        ring = new int[4 * Integer.highestOneBit(Math.max(1, allocator.end()))];
        elders.defaultReturnValue(-1);
        for (int entity = allocator.main().first(); entity < allocator.end(); entity++) {
            index(entity);
        }
    }

    /** Whether the world has grown so much that a larger ring should replace this one. */
    boolean isOutgrown() {
        return allocator.end() > ring.length;
    }

    /** Notes an id that has a new owner. */
    void add(int entity) {
        unindexed.add(entity);
    }

    /** The same for an id of the allocator's ring. */
    void addFromRing(int entity) {
        if (entity / Long.SIZE != lastWord) {
            lastWord = entity / Long.SIZE;
            unindexedFromRing.addWord(lastWord, -1);
        }
    }

    /** -1 if nobody has it. */
    int get(long stableId) {
        int entity = find(stableId);
        if (entity < 0 && unindexed.size() > 0) {
            indexAll(unindexed);
            entity = find(stableId);
        }
        if (entity < 0 && lastWord >= 0) {
            lastWord = -1;
            indexAll(unindexedFromRing);
            entity = find(stableId);
        }
        return entity;
    }

    private void indexAll(SparseIds entities) {
        entities.list(allocator.main(), listed);
        entities.clear();
        for (int i = 0; i < listed.size(); i++) {
            index(listed.getInt(i));
        }
    }

    private void index(int entity) {
        if (allocator.slot(entity) > 0) {
            int place = placeOf(allocator.slot(entity));
            int before = ring[place];
            ring[place] = entity;
            if (placeOf(allocator.slot(before)) == place && before != entity && allocator.stableId(before) > 0) {
                addElder(before);
            }
        }
    }

    private int find(long stableId) {
        int recent = ring[placeOf(stableId)];
        int entity = allocator.stableId(recent) == stableId ? recent : elders.get(stableId);
        return stableId > 0 && allocator.stableId(entity) == stableId ? entity : -1;
    }

    private int placeOf(long stableId) {
        return (int) stableId & (ring.length - 1);
    }

    private void addElder(int entity) {
        if (elders.size() >= sweepAt) {
            elders.long2IntEntrySet().removeIf(elder -> allocator.stableId(elder.getIntValue()) != elder.getLongKey());
            sweepAt = Math.max(FEWEST_TO_SWEEP, 2 * elders.size());
        }
        elders.put(allocator.slot(entity), entity);
    }
}
