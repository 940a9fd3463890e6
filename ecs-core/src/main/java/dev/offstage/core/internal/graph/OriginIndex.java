package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * Finds the node that is a copy of an object. It holds only numbers, so it serves every later version of its graph in
 * which the same objects have the same numbers.
 */
@SuppressWarnings("ReferenceEquality")
final class OriginIndex {
    /** A graph this small is searched. So is any other the first few times, since hashing it costs more than that. */
    private static final int FEW = 16;

    private static final int SEARCHES = 4;

    /** Open addressing. Each slot is a node's number plus one, or zero. */
    private int[] slots = {};

    private int mask;
    private boolean built;
    private int searches;

    /** Invalidates the index, because the next graph has other objects. */
    void forget() {
        built = false;
        searches = 0;
    }

    /** The node's number, or -1. */
    int find(Graph graph, Object origin) {
        if (graph.size() <= FEW || (!built && searches++ < SEARCHES)) {
            for (int i = 0; i < graph.size(); i++) {
                if (graph.origin(i) == origin) {
                    return i;
                }
            }
            return -1;
        }
        if (!built) {
            build(graph);
        }
        int slot = slotOf(origin);
        while (slots[slot] != 0 && graph.origin(slots[slot] - 1) != origin) {
            slot = (slot + 1) & mask;
        }
        return slots[slot] - 1;
    }

    private void build(Graph graph) {
        mask = HashCommon.arraySize(graph.nodeCount, 0.6f) - 1;
        slots = slots.length > mask ? slots : new int[mask + 1];
        Arrays.fill(slots, 0, mask + 1, 0);
        for (int i = 0; i < graph.size(); i++) {
            Object origin = graph.origin(i);
            if (origin != null) {
                int slot = slotOf(origin);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = i + 1;
            }
        }
        built = true;
    }

    private int slotOf(Object origin) {
        return HashCommon.mix(System.identityHashCode(origin)) & mask;
    }

    long bytes() {
        return HeapSizes.ofArray(slots.length, Integer.BYTES);
    }
}
