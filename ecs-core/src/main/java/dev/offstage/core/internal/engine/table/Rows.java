package dev.offstage.core.internal.engine.table;

import dev.offstage.core.internal.engine.value.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows of one table for a run of entities, in flat arrays. An absent row is all zeros and nulls. */
public final class Rows {
    public final int bitWidth;
    public final int refWidth;

    /** The entity of row 0. */
    public final int first;

    public boolean[] present = {};
    public long[] bits = {};
    public @Nullable Object[] refs = {};

    public Rows(Table table, int first) {
        this(table.bitWidth(), table.refWidth(), first);
    }

    private Rows(int bitWidth, int refWidth, int first) {
        this.bitWidth = bitWidth;
        this.refWidth = refWidth;
        this.first = first;
    }

    public int capacity() {
        return present.length;
    }

    public boolean has(int row) {
        return row < present.length && present[row];
    }

    public void ensureRow(int row) {
        if (row >= present.length) {
            int capacity = capacityFor(row);
            present = Arrays.copyOf(present, capacity);
            bits = Arrays.copyOf(bits, capacity * bitWidth);
            refs = Arrays.copyOf(refs, capacity * refWidth);
        }
    }

    private int capacityFor(int row) {
        return Math.max(present.length, Math.max(1, Integer.highestOneBit(row) * 2));
    }

    /** Becomes the other rows, which must not be used again. */
    public void takeOver(Rows other) {
        present = other.present;
        bits = other.bits;
        refs = other.refs;
    }

    public void clear(int row) {
        present[row] = false;
        Arrays.fill(bits, row * bitWidth, (row + 1) * bitWidth, 0);
        Arrays.fill(refs, row * refWidth, (row + 1) * refWidth, null);
    }

    public void set(int row, Rows from, int fromRow) {
        ensureRow(row);
        if (!from.has(fromRow)) {
            clear(row);
            return;
        }
        present[row] = true;
        for (int i = 0; i < bitWidth; i++) {
            bits[row * bitWidth + i] = from.bits[fromRow * bitWidth + i];
        }
        for (int i = 0; i < refWidth; i++) {
            refs[row * refWidth + i] = from.refs[fromRow * refWidth + i];
        }
    }

    public boolean same(int row, Rows other, int otherRow) {
        if (!has(row) || !other.has(otherRow)) {
            return has(row) == other.has(otherRow);
        }
        for (int i = 0; i < bitWidth; i++) {
            if (bits[row * bitWidth + i] != other.bits[otherRow * bitWidth + i]) {
                return false;
            }
        }
        for (int i = 0; i < refWidth; i++) {
            if (refs[row * refWidth + i] != other.refs[otherRow * refWidth + i]) {
                return false;
            }
        }
        return true;
    }

    public Rows copy() {
        Rows copy = new Rows(bitWidth, refWidth, first);
        copy.present = present.clone();
        copy.bits = bits.clone();
        copy.refs = refs.clone();
        return copy;
    }

    /** Heap bytes of the arrays. */
    public long bytes() {
        return bytesFor(present.length);
    }

    /** Heap bytes of the arrays once they reach this row. */
    public long bytesWithRow(int row) {
        return bytesFor(capacityFor(row));
    }

    private long bytesFor(int capacity) {
        return 96 + capacity * (1 + 8L * bitWidth + 4L * refWidth);
    }

    /** Heap bytes of the nodes that a row holds. */
    public long nodeBytes(int row) {
        long bytes = 0;
        for (int i = 0; has(row) && i < refWidth; i++) {
            bytes += refs[row * refWidth + i] instanceof Node node ? node.bytes : 0;
        }
        return bytes;
    }
}
