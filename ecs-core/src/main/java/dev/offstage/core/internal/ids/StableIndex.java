package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * Finds entities by stable id. Stable ids count up, so a ring indexed by their low bits is written in order, which is far
 * kinder to the cache than a hash table. Only an entity that outlives a lap of the ring moves to one.
 *
 * <p>Nothing is removed when an entity goes. What is found is checked against the allocator instead. Light entities
 * mostly come and go with nobody asking for them, so one is only a bit here until a look-up fails.
 */
final class StableIndex {
    private static final int FEWEST_TO_SWEEP = 64;

    private final IdAllocator allocator;
    private final int[] ring;
    private final Long2IntOpenHashMap elders = new Long2IntOpenHashMap();
    private final SparseIds unindexed = new SparseIds();
    private final IntArrayList listed = new IntArrayList();
    private int sweepAt = FEWEST_TO_SWEEP;

    StableIndex(IdAllocator allocator) {
        this.allocator = allocator;
        ring = new int[4 * Integer.highestOneBit(Math.max(1, allocator.end()))];
        elders.defaultReturnValue(-1);
        for (int entity = allocator.main().first(); entity < allocator.end(); entity++) {
            if (allocator.slot(entity) > 0) {
                add(allocator.slot(entity), entity);
            }
        }
    }

    /** Whether the world has grown so much that a larger ring should replace this one. */
    boolean isOutgrown() {
        return allocator.end() > ring.length;
    }

    /** Call once the allocator has the stable id. */
    void add(long stableId, int entity) {
        int place = placeOf(stableId);
        int before = ring[place];
        ring[place] = entity;
        if (placeOf(allocator.slot(before)) == place && before != entity && allocator.stableId(before) > 0) {
            addElder(before);
        }
    }

    void addLater(int entity) {
        unindexed.add(entity);
    }

    /** -1 if nobody has it. */
    int get(long stableId) {
        int entity = find(stableId);
        if (entity >= 0 || unindexed.size() == 0) {
            return entity;
        }
        unindexed.list(allocator.main(), listed);
        unindexed.clear();
        for (int i = 0; i < listed.size(); i++) {
            if (allocator.isOwned(listed.getInt(i))) {
                add(allocator.slot(listed.getInt(i)), listed.getInt(i));
            }
        }
        return find(stableId);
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
