package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.types.HeapSizes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows of one table for a run of entities, in flat arrays. A row has columns of bits, columns of references, and the graphs of the values that are copied. An absent row is all zeros and nulls. */
public final class Rows {
    private static final int OWN_BYTES = HeapSizes.ofInstance(Rows.class) + 4 * HeapSizes.ARRAY_HEADER;

    public final int bitWidth;
    public final int refWidth;
    public final int graphWidth;

    /** The entity of row 0. */
    public final int first;

    public boolean[] present = {};
    public long[] bits = {};
    public @Nullable Object[] refs = {};
    public @Nullable Graph[] graphs = {};

    public Rows(Table table, int first) {
        this(table.bitWidth(), table.refWidth(), table.graphWidth(), first);
    }

    private Rows(int bitWidth, int refWidth, int graphWidth, int first) {
        this.bitWidth = bitWidth;
        this.refWidth = refWidth;
        this.graphWidth = graphWidth;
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
            graphs = Arrays.copyOf(graphs, capacity * graphWidth);
        }
    }

    private int capacityFor(int row) {
        return Math.max(present.length, Math.max(1, Integer.highestOneBit(row) * 2));
    }

    /** Takes the columns of the other rows, which must not be used again, and keeps its own graphs. */
    public void takeColumns(Rows other) {
        other.ensureRow(capacity() - 1);
        graphs = graphs.length == other.graphs.length ? graphs : Arrays.copyOf(graphs, other.graphs.length);
        present = other.present;
        bits = other.bits;
        refs = other.refs;
    }

    public void clear(int row) {
        present[row] = false;
        Arrays.fill(bits, row * bitWidth, (row + 1) * bitWidth, 0);
        Arrays.fill(refs, row * refWidth, (row + 1) * refWidth, null);
        Arrays.fill(graphs, row * graphWidth, (row + 1) * graphWidth, null);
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
        if (refWidth > 0) {
            setReferences(row, from, fromRow);
        }
    }

    /** Copies the references and graphs of a row, which may be absent. */
    public void setReferences(int row, Rows from, int fromRow) {
        boolean had = from.has(fromRow);
        for (int i = 0; i < refWidth; i++) {
            refs[row * refWidth + i] = had ? from.refs[fromRow * refWidth + i] : null;
        }
        for (int i = 0; i < graphWidth; i++) {
            graphs[row * graphWidth + i] = had ? from.graphs[fromRow * graphWidth + i] : null;
        }
    }

    /** Lets go of whatever the first rows refer to. */
    public void clearReferences(int rows) {
        Arrays.fill(refs, 0, rows * refWidth, null);
        Arrays.fill(graphs, 0, rows * graphWidth, null);
    }

    /** Null also for a row past the arrays. */
    public @Nullable Graph graph(int row, int column) {
        return row < present.length ? graphs[row * graphWidth + column] : null;
    }

    public boolean same(int row, Rows other, int otherRow) {
        return sameColumns(row, other, otherRow) && sameGraphs(row, other, otherRow);
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean sameGraphs(int row, Rows other, int otherRow) {
        for (int i = 0; i < graphWidth; i++) {
            if (graph(row, i) != other.graph(otherRow, i)) {
                return false;
            }
        }
        return true;
    }

    public boolean sameColumns(int row, Rows other, int otherRow) {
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
        Rows copy = new Rows(bitWidth, refWidth, graphWidth, first);
        copy.present = present.clone();
        copy.bits = bits.clone();
        copy.refs = refs.clone();
        copy.graphs = graphs.clone();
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
        return OWN_BYTES
                + capacity * (1 + (long) Long.BYTES * bitWidth + (long) HeapSizes.REFERENCE * (refWidth + graphWidth));
    }

    /** Heap bytes of the graphs that a row holds. */
    public long graphBytes(int row) {
        long bytes = 0;
        for (int i = 0; i < graphWidth; i++) {
            Graph graph = graph(row, i);
            bytes += graph == null ? 0 : graph.bytes();
        }
        return bytes;
    }
}
