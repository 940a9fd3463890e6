package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;

/**
 * Numbers the combinations of floating-point values that one table's rows keep having, such as the muzzle and velocity of
 * each gun's shots. Those are noise to a predictor or a compressor, and a number takes two bytes in place of forty. The
 * palette only grows. Once it is full, new combinations get no number.
 */
public final class Palette {
    /** No number of a palette {@link #forStrips} takes more bits. */
    public static final int NUMBER_BITS = 16;

    /** Heap bytes of a combination's place in the map, at the least load. */
    private static final int SLOT_BYTES = 22;

    /** A palette for strips with less room than this is not worth its flag in each row. */
    private static final int LEAST_FOR_STRIPS = 1024;

    private static final int OWN_BYTES = HeapSizes.ofInstances(
                    Palette.class, LongArrayList.class, ByCombination.class, Int2IntOpenCustomHashMap.class)
            + 4 * HeapSizes.ARRAY_HEADER;

    private final int[] columns;
    private final boolean[] covered;
    private final int capacity;
    private final long maxBytes;

    /** Whether a combination gets its number only on second sight, so that one-off rows cost nothing. */
    private final boolean waits;

    /** Combination 0, which is none, then the others in turn, then the one that is being looked up. */
    private final LongArrayList values = new LongArrayList();

    private final ByCombination combinations = new ByCombination();
    private final Int2IntOpenCustomHashMap numbers = new Int2IntOpenCustomHashMap(0, combinations);

    /** Part of the hash of each combination that was seen once. */
    private short[] seen = {};

    private Palette(Table table, int[] columns, int capacity, long maxBytes, boolean waits) {
        this.columns = columns;
        this.capacity = columns.length == 0 ? 0 : capacity;
        this.maxBytes = maxBytes;
        this.waits = waits;
        covered = new boolean[table.bitWidth() + table.refWidth()];
        IntStream.of(columns).forEach(column -> covered[column] = true);
        values.size(columns.length);
    }

    /** A palette for the rows of keyframes. It takes in every combination at once. */
    public static Palette forKeyframes(Table table, long maxBytes) {
        return new Palette(table, floatingColumns(table), Integer.MAX_VALUE, maxBytes, false);
    }

    /** A palette for the rows that come and go in dense history, of which many are unique. */
    public static Palette forStrips(Table table, long maxBytes) {
        int[] columns = floatingColumns(table);
        // The map doubles when it grows, and the list of values grows by half.
        long each = 2L * (SLOT_BYTES + Short.BYTES) + Long.BYTES * 3L / 2 * columns.length;
        long fitting = Math.min(1 << NUMBER_BITS, maxBytes / each);
        int capacity = fitting < LEAST_FOR_STRIPS ? 0 : Integer.highestOneBit((int) fitting);
        return new Palette(table, columns, capacity, Long.MAX_VALUE, true);
    }

    private static int[] floatingColumns(Table table) {
        return IntStream.range(0, table.bitWidth())
                .filter(it -> table.columnType(it) == Primitive.FLOAT || table.columnType(it) == Primitive.DOUBLE)
                .toArray();
    }

    /** False if it can never number anything. */
    public boolean isUsed() {
        return capacity > 0;
    }

    public boolean covers(int column) {
        return covered[column];
    }

    /** Returns the number, from 1, of the combination in the row that starts at {@code cells[at]}, or 0 if it has none. */
    public int numberOf(long[] cells, int at) {
        int next = numbers.size() + 1;
        for (int column : columns) {
            values.add(cells[at + column]);
        }
        int known = numbers.get(next);
        if (known == 0 && next <= capacity && bytes() < maxBytes && (!waits || wasSeen(combinations.hash(next)))) {
            numbers.put(next, next);
            return next;
        }
        values.size(next * columns.length);
        return known;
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

    /** Writes a combination into the row that starts at {@code cells[at]}. */
    void fill(int number, long[] cells, int at) {
        for (int i = 0; i < columns.length; i++) {
            cells[at + columns[i]] = value(number, i);
        }
    }

    /** Returns what a combination has in one of the columns that it covers, which are counted from 0. */
    public long value(int number, int index) {
        return values.getLong(number * columns.length + index);
    }

    public long bytes() {
        return OWN_BYTES
                + HeapSizes.ofArray(covered.length, 1)
                + HeapSizes.ofArray(seen.length, Short.BYTES)
                + HeapSizes.ofArray(values.elements().length, Long.BYTES)
                + (long) SLOT_BYTES * numbers.size();
    }

    /** Takes two numbers for equal if their combinations are. */
    private final class ByCombination implements IntHash.Strategy {
        long hash(int number) {
            long hash = 0;
            for (int c = 0; c < columns.length; c++) {
                hash = HashCommon.murmurHash3(hash + value(number, c) + 1);
            }
            return hash;
        }

        @Override
        public int hashCode(int number) {
            return (int) hash(number);
        }

        @Override
        public boolean equals(int a, int b) {
            for (int c = 0; a != 0 && b != 0 && c < columns.length; c++) {
                if (value(a, c) != value(b, c)) {
                    return false;
                }
            }
            return (a == 0) == (b == 0);
        }
    }
}
