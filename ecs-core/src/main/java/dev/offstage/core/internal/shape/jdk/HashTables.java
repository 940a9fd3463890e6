package dev.offstage.core.internal.shape.jdk;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Atoms;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What decides the iteration order of a {@code HashMap} or {@code HashSet}, besides its keys: its capacity. Neither tells
 * it or gives it back, so a table that has grown would iterate differently after a restore if it were merely cleared and
 * refilled.
 *
 * <p>A table's <em>sizing</em> is its capacity, a power of two. A map that has no buckets yet sizes them for the first map
 * that is put into it, so it has a sizing of its own: zero, or one more than the capacity that it was made with.
 */
public final class HashTables {
    public static final float LOAD_FACTOR = 0.75f;
    private static final int DEFAULT_CAPACITY = 16;

    private static final Function<Class<?>, Boolean> HASHES_BY_STATE = Platform.perClass(HashTables::overridesHashCode);

    private HashTables() {}

    /** Whether a key's hash code can change. */
    public static boolean hashesByState(Object key) {
        return HASHES_BY_STATE.apply(key.getClass());
    }

    private static boolean overridesHashCode(Class<?> type) {
        try {
            return !Atoms.isAtom(type) && type.getMethod("hashCode").getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException | NoClassDefFoundError optionalDependency) {
            return true;
        }
    }

    /** False for a hashed set or map with a key that is not where its hash code leads. */
    public static boolean findsKeys(Object container) {
        if (container instanceof HashMap || container instanceof HashSet) {
            Collection<?> keys = keysOf(container);
            for (Object key : keys) {
                if (key != null && hashesByState(key) && !keys.contains(key)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static Collection<?> keysOf(Object table) {
        return table instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) table;
    }

    /** Asking a table without buckets is slow, so its earlier sizing is used if that is given. */
    public static int sizing(Object table, long[] earlier) {
        int buckets = buckets(table);
        if (buckets > 1 || !keysOf(table).isEmpty()) {
            return buckets;
        }
        boolean map = table instanceof Map;
        if (earlier.length > 0 && (!map || isWithoutBuckets((int) earlier[0]))) {
            return (int) earlier[0];
        }
        int capacity = Math.max(2, capacity(table));
        if (!map) {
            return capacity;
        }
        // Only a real stream shows whether 16 was asked for, and a subclass would write more than that into it.
        boolean asked =
                capacity != DEFAULT_CAPACITY || (table.getClass() == HashMap.class && SerialForm.threshold(table) > 0);
        return asked ? capacity + 1 : 0;
    }

    private static boolean isWithoutBuckets(int sizing) {
        return Integer.bitCount(sizing) != 1;
    }

    /** How many buckets it has or will have. It reads the whole table. */
    public static int capacity(Object table) {
        return SerialForm.firstInt(table instanceof Map ? HashMap.class : HashSet.class, table);
    }

    /** One if it has none. A table's spliterator halves its range of buckets until one is left. */
    private static int buckets(Object table) {
        Spliterator<?> range = keysOf(table).spliterator();
        int buckets = 1;
        while (range.trySplit() != null) {
            buckets *= 2;
        }
        return buckets;
    }

    /** Leaves the table empty, with exactly this sizing. */
    @SuppressWarnings("unchecked")
    public static void clear(Object table, int sizing) {
        if (isWithoutBuckets(sizing)) {
            dropBuckets(table, Math.max(0, sizing - 1));
            return;
        }
        int buckets = buckets(table);
        if (buckets == 1 || buckets > sizing) {
            dropBuckets(table, sizing);
        }
        Collection<?> keys = keysOf(table);
        keys.clear();
        // The first filler also allocates a table that has none yet.
        for (int filler = 0; filler == 0 || buckets(table) < sizing; filler++) {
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
    public static void fill(Map<@Nullable Object, @Nullable Object> map, @Nullable Object[] entries) {
        for (int i = 2; i < entries.length; i += 2) {
            map.put(entries[i], entries[i + 1]);
        }
        if (entries.length > 0) {
            map.computeIfAbsent(entries[0], key -> true);
            map.put(entries[0], entries[1]);
        }
    }

    /**
     * Deserializing an empty table into the instance does that. A set is then as if made with no capacity. Android has no
     * way to, so there a table never shrinks.
     */
    private static void dropBuckets(Object table, int capacity) {
        if (Platform.PORTABLE) {
            keysOf(table).clear();
        } else {
            SerialHooks.read(
                    table instanceof Map ? HashMap.class : HashSet.class, table, Map.of("loadFactor", LOAD_FACTOR));
        }
        if (table instanceof HashMap<?, ?> map && capacity > 0) {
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
