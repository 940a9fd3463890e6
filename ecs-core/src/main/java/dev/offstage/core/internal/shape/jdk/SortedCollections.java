package dev.offstage.core.internal.shape.jdk;

import dev.offstage.core.internal.types.ObjectWalk;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills sorted collections in a given order, without comparing. An element may have changed since it was put in its place,
 * so comparing could give another order. The JDK takes the order of a sorted set or map on trust.
 */
@SuppressWarnings({"unchecked", "rawtypes", "NonApiType"})
public final class SortedCollections {
    private SortedCollections() {}

    /** A new queue whose array is exactly this. */
    public static PriorityQueue<?> queueOf(List<@Nullable Object> heap, @Nullable Comparator<?> comparator) {
        return new PriorityQueue<>(posingAsSorted(heap, comparator));
    }

    public static void fill(TreeSet<?> set, List<@Nullable Object> elements) {
        set.clear();
        ((TreeSet) set).addAll(posingAsSorted(elements, set.comparator()));
    }

    /** The keys and values come in turn. */
    public static void fill(TreeMap<?, ?> map, List<@Nullable Object> content) {
        List<@Nullable Object> entries = new ArrayList<>();
        for (int i = 0; i < content.size(); i += 2) {
            entries.add(new AbstractMap.SimpleEntry<>(content.get(i), content.get(i + 1)));
        }
        map.clear();
        ((TreeMap) map).putAll(new TreeMap(map.comparator()) {
            @Override
            public int size() {
                return entries.size();
            }

            @Override
            public Set entrySet() {
                return posingAsSorted(entries, null);
            }
        });
    }

    private static SortedSet<Object> posingAsSorted(
            List<@Nullable Object> elements, @Nullable Comparator<?> comparator) {
        return new TreeSet((Comparator) comparator) {
            @Override
            public int size() {
                return elements.size();
            }

            @Override
            public Iterator iterator() {
                return elements.iterator();
            }
        };
    }

    /** False if an element has changed so that it is no longer in its place. */
    public static boolean isInOrder(Object collection) {
        Comparator given = ObjectWalk.comparatorOf(collection);
        Comparator<Object> order = given != null ? given : (Comparator) Comparator.naturalOrder();
        boolean heap = collection instanceof PriorityQueue;
        Object[] keys = (collection instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) collection).toArray();
        return IntStream.range(1, keys.length)
                .allMatch(i -> heap
                        ? order.compare(keys[(i - 1) / 2], keys[i]) <= 0
                        : order.compare(keys[i - 1], keys[i]) < 0);
    }
}
