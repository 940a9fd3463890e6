package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/**
 * Finds entities by stable id. Stable ids count up, so a ring indexed by their low bits is written in order, which is far
 * kinder to the cache than a hash table. Only an entity that outlives a lap of the ring moves to one.
 */
final class StableIndex {
    private final Ledger ledger;
    private final int[] ring;
    private final Long2IntOpenHashMap elders = new Long2IntOpenHashMap();

    /** The ring holds an entity plus one, so that zero is nobody. */
    StableIndex(Ledger ledger) {
        this.ledger = ledger;
        ring = new int[4 * Integer.highestOneBit(Math.max(1, ledger.end()))];
        elders.defaultReturnValue(-1);
        for (int entity = ledger.main().first(); entity < ledger.end(); entity++) {
            if (ledger.slot(entity) > 0) {
                add(ledger.slot(entity), entity);
            }
        }
    }

    /** Whether the world has grown so much that a larger ring should replace this one. */
    boolean isOutgrown() {
        return ledger.end() > ring.length;
    }

    void add(long stableId, int entity) {
        int place = (int) stableId & (ring.length - 1);
        if (ring[place] != 0) {
            elders.put(ledger.slot(ring[place] - 1), ring[place] - 1);
        }
        ring[place] = entity + 1;
    }

    void remove(long stableId, int entity) {
        int place = (int) stableId & (ring.length - 1);
        if (ring[place] == entity + 1) {
            ring[place] = 0;
        } else {
            elders.remove(stableId, entity);
        }
    }

    /** -1 if nobody has it. */
    int get(long stableId) {
        int entity = ring[(int) stableId & (ring.length - 1)] - 1;
        return entity >= 0 && ledger.slot(entity) == stableId ? entity : elders.get(stableId);
    }
}
