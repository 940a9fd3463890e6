package dev.offstage.core.internal.shape.jdk;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.HeapSizes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.RandomAccess;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Vector;

/** The heap inside the JDK's collections, without their elements. */
public final class CollectionSizes {
    private CollectionSizes() {}

    public static long innerBytes(Object container) {
        long size = container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
        // A set has a map inside, and a map that was read has its views.
        long wrapper = container instanceof Map ? 32 : 72;
        if (container instanceof HashMap || container instanceof HashSet) {
            int entry = container instanceof LinkedHashMap || container instanceof LinkedHashSet ? 40 : 32;
            return wrapper + entry * size + references(HashTables.capacity(container));
        } else if (container instanceof SortedMap || container instanceof SortedSet) {
            return wrapper + 40 * size;
        } else if (container instanceof Vector<?> vector) {
            return references(vector.capacity());
        } else if (container instanceof List && container instanceof RandomAccess) {
            return references(size);
        } else if (container instanceof Queue
                && !(container instanceof ArrayDeque || container instanceof PriorityQueue)) {
            return 24 * size;
        }
        return references(container instanceof Map ? 4 * size : Math.max(17, 2 * size));
    }

    private static long references(long count) {
        return HeapSizes.ofArray(count, HeapSizes.REFERENCE);
    }

    /**
     * These three do not tell their capacity. Reading one's own content back into it gives it an array of just that size
     * and, unlike {@code trimToSize}, leaves its iterators valid. A queue's would not be, unless it is empty.
     */
    public static void trim(Object container) {
        if (Platform.PORTABLE) {
            return;
        }
        if (container instanceof ArrayList<?> list) {
            SerialHooks.read(ArrayList.class, list, Map.of(), list.toArray());
        } else if (container instanceof PriorityQueue<?> queue && queue.isEmpty()) {
            SerialHooks.read(PriorityQueue.class, queue, Map.of());
        } else if (container instanceof ArrayDeque<?> deque && deque.isEmpty()) {
            deque.clear(); // puts its head at the start
            SerialHooks.read(ArrayDeque.class, deque, Map.of());
        }
    }
}
