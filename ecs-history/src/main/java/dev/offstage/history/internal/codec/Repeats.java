package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The floating-point values that new rows of one table keep being born with, such as the muzzle and velocity of each
 * gun's shots. Those are all noise to a predictor, and recur too far apart for one strip to notice. So all of a table's
 * packed strips share this list, and name an entry in place of its values. It only grows, up to its capacity.
 */
public final class Repeats {
    public static final int INDEX_BITS = 16;

    /** The columns that an entry holds. */
    public final int[] columns;

    private final int capacity;
    private final Long2IntOpenHashMap byHash = new Long2IntOpenHashMap(0);
    private final LongArrayList values = new LongArrayList();

    /** Part of the hash of each row seen once. An entry is made on second sight, so one-off rows cost nothing. */
    private short[] seen = {};

    public Repeats(@Nullable Primitive[] types, long maxBytes) {
        columns = IntStream.range(0, types.length)
                .filter(column -> types[column] == Primitive.FLOAT || types[column] == Primitive.DOUBLE)
                .toArray();
        long fitting = Math.min(1 << INDEX_BITS, maxBytes / (48 + 12L * columns.length));
        capacity = columns.length == 0 || fitting < 1024 ? 0 : Integer.highestOneBit((int) fitting);
        byHash.defaultReturnValue(-1);
    }

    public boolean isUsed() {
        return capacity > 0;
    }

    public long value(int entry, int index) {
        return values.getLong(entry * columns.length + index);
    }

    /** The entry for the row that starts at {@code row[at]}, or -1. */
    public int find(long[] row, int at) {
        long hash = 0;
        for (int column : columns) {
            hash = Hasher.mix(hash, row[at + column]);
        }
        int entry = byHash.get(hash);
        if (entry < 0) {
            return byHash.size() < capacity && wasSeen(hash) ? add(hash, row, at) : -1;
        }
        for (int i = 0; i < columns.length; i++) {
            if (value(entry, i) != row[at + columns[i]]) {
                return -1;
            }
        }
        return entry;
    }

    private boolean wasSeen(long hash) {
        if (seen.length == 0) {
            seen = new short[capacity];
        }
        int slot = (int) hash & (capacity - 1);
        short before = seen[slot];
        seen[slot] = (short) (hash >>> 48);
        return before == seen[slot];
    }

    private int add(long hash, long[] row, int at) {
        for (int column : columns) {
            values.add(row[at + column]);
        }
        byHash.put(hash, byHash.size());
        return byHash.size() - 1;
    }

    public long bytes() {
        return 2L * seen.length + 8L * values.elements().length + 32L * byHash.size();
    }
}
