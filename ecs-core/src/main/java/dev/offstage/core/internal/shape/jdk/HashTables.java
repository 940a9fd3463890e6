package dev.offstage.core.internal.shape.jdk;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Atoms;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.Function;
import java.util.function.Supplier;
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
    private static final int SMALLEST_WITH_TREES = 64;
    private static final int LONGEST_LIST = 8;

    private static final Function<Class<?>, Boolean> HASHES_BY_STATE = Platform.perClass(HashTables::overridesHashCode);

    private HashTables() {}

    /** Whether a key's hash code can change. */
    public static boolean hashesByState(Object key) {
        return HASHES_BY_STATE.apply(key.getClass());
    }

    /** Whether a key's hash code is another in every run. */
    public static boolean hashesByIdentity(Object key) {
        return key instanceof Enum || key instanceof Class || !(Atoms.isAtom(key.getClass()) || hashesByState(key));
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

    public static float loadFactor(Object table) {
        return SerialForm.loadFactor(table);
    }

    /** A new table that {@link #clear} can give this sizing, on Android too. */
    public static Object create(boolean map, int sizing, float loadFactor) {
        if (!map) {
            return new HashSet<>(sizing, loadFactor);
        }
        return sizing == 0 && loadFactor == LOAD_FACTOR
                ? new HashMap<>()
                : new HashMap<>(bucketsFor(sizing), loadFactor);
    }

    /** How many buckets a table of this sizing has or will have. */
    public static int bucketsFor(int sizing) {
        return sizing == 0 ? DEFAULT_CAPACITY : isWithoutBuckets(sizing) ? sizing - 1 : sizing;
    }

    /** Whether the table can be given a sizing without dropping its buckets, which Android cannot do. */
    public static boolean canGrowTo(Object table, int sizing) {
        int present = sizing(table, new long[0]);
        return isWithoutBuckets(sizing) ? present == sizing : bucketsFor(present) <= sizing;
    }

    /**
     * Whether hash codes collide so much that buckets have become trees, whose order depends on how they were built. One
     * small tree does not count, because chance alone makes one now and then in a large table.
     */
    public static boolean hasTrees(Object table, int sizing) {
        int excess = 0;
        if (sizing >= SMALLEST_WITH_TREES && !isWithoutBuckets(sizing)) {
            int bucket = -1;
            int length = 0;
            for (Object key : keysOf(table)) {
                int hash = Objects.hashCode(key);
                int next = (hash ^ (hash >>> 16)) & (sizing - 1);
                length = next == bucket ? length + 1 : 1;
                bucket = next;
                excess += length > LONGEST_LIST ? 1 : 0;
            }
        }
        return excess > (sizing > 4 * SMALLEST_WITH_TREES ? 2 : 0);
    }

    /** Leaves the table empty, with exactly this sizing. */
    @SuppressWarnings("unchecked")
    public static void clear(Object table, int sizing, Supplier<Float> loadFactor) {
        if (isWithoutBuckets(sizing)) {
            dropBuckets(table, Math.max(0, sizing - 1), loadFactor.get());
            return;
        }
        int buckets = buckets(table);
        if (buckets == 1 || buckets > sizing) {
            dropBuckets(table, sizing, loadFactor.get());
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
     * way to, so there a table that has grown is replaced.
     */
    private static void dropBuckets(Object table, int capacity, float loadFactor) {
        if (Platform.PORTABLE) {
            keysOf(table).clear();
        } else {
            SerialHooks.read(
                    table instanceof Map ? HashMap.class : HashSet.class, table, Map.of("loadFactor", loadFactor));
        }
        if (table instanceof HashMap<?, ?> map && capacity > 0) {
            presize(map, (int) (capacity * loadFactor * 2 / 3));
        }
    }

    /** A map without buckets sizes them for the first map that is put into it. */
    private static <K, V> void presize(Map<K, V> map, int entries) {
        map.putAll(new AbstractMap<K, V>() {
            @Override
            public int size() {
                return Math.max(1, entries);
            }

            @Override
            public Set<Entry<K, V>> entrySet() {
                return Set.of();
            }
        });
    }
}
