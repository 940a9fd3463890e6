package dev.offstage.core.internal.engine.value;

import java.util.AbstractMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/**
 * The capacity of a {@code HashMap} or {@code HashSet}, which decides its iteration order. Neither tells it or gives it
 * back, so a table that has grown would iterate differently after a restore if it were merely cleared and refilled.
 */
final class HashTables {
    static final float LOAD_FACTOR = 0.75f;

    private static final int DEFAULT_CAPACITY = 16;

    private HashTables() {}

    /** A table's spliterator halves its range of buckets until one is left. */
    static int capacity(Object table) {
        Collection<?> keys = table instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) table;
        Spliterator<?> buckets = keys.spliterator();
        int capacity = 1;
        while (buckets.trySplit() != null) {
            capacity *= 2;
        }
        return capacity == 1 && keys.isEmpty() ? DEFAULT_CAPACITY : capacity; // not allocated yet
    }

    /** Leaves the table empty, with exactly this capacity. */
    @SuppressWarnings("unchecked")
    static void clear(Object table, int capacity) {
        if (capacity(table) > capacity) {
            shrink(table, capacity);
        }
        Collection<?> keys = table instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) table;
        keys.clear();
        // The first filler also allocates a table that has none yet.
        for (int filler = 0; filler == 0 || capacity(table) < capacity; filler++) {
            if (table instanceof Map<?, ?> map) {
                ((Map<Object, Object>) map).put(filler, filler);
            } else {
                ((Set<Object>) table).add(filler);
            }
        }
        keys.clear();
    }

    /**
     * Fills an emptied map with keys and values in iteration order. {@code computeIfAbsent} can leave a map one entry over
     * its load without growing it, and adds at the head of a bucket, so the first entry goes in last and that way.
     */
    static void fill(Map<@Nullable Object, @Nullable Object> map, @Nullable Object[] entries) {
        for (int i = 2; i < entries.length; i += 2) {
            map.put(entries[i], entries[i + 1]);
        }
        if (entries.length > 0) {
            map.computeIfAbsent(entries[0], key -> true);
            map.put(entries[0], entries[1]);
        }
    }

    /** Deserializing an empty table into the instance drops its buckets. */
    private static void shrink(Object table, int capacity) {
        SerialForm.read(table instanceof Map ? HashMap.class : HashSet.class, table, Map.of("loadFactor", LOAD_FACTOR));
        if (table instanceof HashMap<?, ?> map && capacity < DEFAULT_CAPACITY) {
            presize(map, capacity);
        }
    }

    /** A map without buckets sizes them for the first map that is put into it. */
    private static <K, V> void presize(Map<K, V> map, int capacity) {
        map.putAll(new AbstractMap<K, V>() {
            @Override
            public int size() {
                return Math.max(1, capacity / 2);
            }

            @Override
            public Set<Entry<K, V>> entrySet() {
                return Set.of();
            }
        });
    }
}
