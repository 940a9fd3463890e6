package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * Finds entities by stable id. Stable ids count up, so a ring indexed by their low bits is written in order, which is far
 * kinder to the cache than a hash table. Only an entity that outlives a lap of the ring moves to one.
 */
final class StableIndex {
    private final IdAllocator allocator;
    private final int[] ring;
    private final Long2IntOpenHashMap elders = new Long2IntOpenHashMap();

    // These stay in the cache, so that removing an entity need not look at the ring.
    private final IdSet isTaken = new IdSet();
    private final IdSet isElder = new IdSet();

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

    void add(long stableId, int entity) {
        int place = (int) stableId & (ring.length - 1);
        if (isTaken.contains(place)) {
            elders.put(allocator.slot(ring[place]), ring[place]);
            isElder.add(ring[place]);
        }
        isTaken.add(place);
        ring[place] = entity;
    }

    void remove(long stableId, int entity) {
        if (isElder.remove(entity)) {
            elders.remove(stableId, entity);
        } else {
            isTaken.remove((int) stableId & (ring.length - 1));
        }
    }

    /** -1 if nobody has it. */
    int get(long stableId) {
        int place = (int) stableId & (ring.length - 1);
        return isTaken.contains(place) && allocator.slot(ring[place]) == stableId ? ring[place] : elders.get(stableId);
    }
}
