package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;

/**
 * Numbers the combinations of values that one table's {@code double} columns have had. Light flights start from the same
 * few places again and again, so a keyframe needs two bytes for what is forty. Once it is full, new ones go unnumbered.
 */
public final class Palette {
    /** Heap bytes of a combination's place in the map, at the least load. */
    private static final int SLOT_BYTES = 22;

    private final int[] columns;
    private final boolean[] covered;
    private final long maxBytes;

    /** Combination 0, which is none, then the others in turn, then the one that is being looked up. */
    private final LongArrayList values = new LongArrayList();

    private final Int2IntOpenCustomHashMap numbers = new Int2IntOpenCustomHashMap(new ByCombination());

    public Palette(Table table, long maxBytes) {
        this.maxBytes = maxBytes;
        columns = IntStream.range(0, table.bitWidth())
                .filter(column -> table.columnType(column) == Primitive.DOUBLE)
                .toArray();
        covered = new boolean[table.bitWidth()];
        for (int column : columns) {
            covered[column] = true;
        }
        values.size(columns.length);
    }

    public boolean isUseless() {
        return columns.length == 0;
    }

    boolean covers(int column) {
        return covered[column];
    }

    /** Writes each row's number, and gives the rows that have none. */
    IntArrayList write(Rows page, IntArrayList rows, Bytes out) {
        IntArrayList literal = new IntArrayList();
        out.reserve(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            int number = numberOf(page, rows.getInt(i));
            out.put(number);
            if (number == 0) {
                literal.add(rows.getInt(i));
            }
        }
        return literal;
    }

    private int numberOf(Rows page, int row) {
        int next = numbers.size() + 1;
        for (int column : columns) {
            values.add(page.bits[row * page.bitWidth + column]);
        }
        int known = numbers.get(next);
        if (known == 0 && bytes() < maxBytes) {
            numbers.put(next, next);
            return next;
        }
        values.size(next * columns.length);
        return known;
    }

    IntArrayList read(Rows page, IntArrayList rows, Bytes in) {
        IntArrayList literal = new IntArrayList();
        for (int i = 0; i < rows.size(); i++) {
            int number = (int) in.get();
            for (int c = 0; number > 0 && c < columns.length; c++) {
                page.bits[rows.getInt(i) * page.bitWidth + columns[c]] = value(number, c);
            }
            if (number == 0) {
                literal.add(rows.getInt(i));
            }
        }
        return literal;
    }

    private long value(int number, int index) {
        return values.getLong(number * columns.length + index);
    }

    public long bytes() {
        return 256 + 8L * values.elements().length + (long) SLOT_BYTES * numbers.size();
    }

    /** Takes two numbers for equal if their combinations are. */
    private final class ByCombination implements IntHash.Strategy {
        @Override
        public int hashCode(int number) {
            long hash = 0;
            for (int c = 0; c < columns.length; c++) {
                hash = HashCommon.mix(hash + value(number, c));
            }
            return (int) hash;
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
