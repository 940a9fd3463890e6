package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.shape.ArrayShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Treatment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes how one {@link Graph} differs from another, as numbers that a {@link PatchPlayer} plays either way.
 *
 * <p>A patch lists the nodes that differ, each as the gap from the one before, flags, and the parts that the flags name,
 * in their order. Every list ends with a zero. A missing node or graph counts as empty, so a whole graph is the patch
 * from none.
 */
@SuppressWarnings("ReferenceEquality")
public final class PatchWriter {
    /** Takes a patch, and keeps the objects that it names. Each of those gets a number above zero. */
    public interface Output {
        void unsigned(long number);

        void signed(long number);

        /** An object that the later graph holds, or one that is the game's in any case. */
        int held(Object object);

        /** A leaf that the later graph does not hold in that place. */
        int droppedLeaf(Object leaf);

        /** An object of which the later graph has no copy under that number. */
        int droppedOrigin(Object origin);
    }

    /** The differences of the bits, each after its gap. */
    static final int BITS = 1;

    /** Hunks of elements: those removed and those added, or their differences if there are as many. */
    static final int ELEMENTS = 2;

    /** Hunks of children: those removed and those added. */
    static final int CHILDREN = 4;

    /** Both origins. It comes before the three above. */
    static final int ORIGIN = 8;

    /** Both shapes and both counts of bits. It comes first. */
    static final int SHAPE = 16;

    private static final IntArrayList NO_RANGES = IntArrayList.of();

    private final Output out;

    public PatchWriter(Output out) {
        this.out = out;
    }

    /** False, with nothing written, if the two are equal. */
    public boolean write(@Nullable Graph earlier, @Nullable Graph later) {
        Graph from = earlier == null ? Graph.EMPTY : earlier;
        Graph to = later == null ? Graph.EMPTY : later;
        int previous = -1;
        for (int i = from.nextDifference(to, 0); i >= 0; i = from.nextDifference(to, i + 1)) {
            previous = writeNode(i - previous, from.find(i), to.find(i)) ? i : previous;
        }
        if (previous >= 0) {
            out.unsigned(0);
        }
        return previous >= 0;
    }

    private boolean writeNode(int gap, @Nullable Node from, @Nullable Node to) {
        Side a = new Side(from);
        Side b = new Side(to);
        IntArrayList elements = hunks(a.elements, b.elements, !(b.shape instanceof ArrayShape));
        IntArrayList children = hunks(a.children, b.children, true);
        int flags = (a.shape != b.shape || a.bits.length != b.bits.length ? SHAPE : 0)
                | (a.origin != b.origin ? ORIGIN : 0)
                | (Arrays.equals(a.bits, b.bits) ? 0 : BITS)
                | (elements.isEmpty() ? 0 : ELEMENTS)
                | (children.isEmpty() ? 0 : CHILDREN);
        if (flags == 0) {
            return false;
        }
        out.unsigned(gap);
        out.unsigned(flags);
        if ((flags & SHAPE) != 0) {
            writeShape(a);
            writeShape(b);
        }
        if ((flags & ORIGIN) != 0) {
            out.unsigned(a.origin == null ? 0 : out.droppedOrigin(a.origin));
            out.unsigned(b.origin == null ? 0 : out.held(b.origin));
        }
        if ((flags & BITS) != 0) {
            writeBits(a.bits, b.bits);
        }
        writeHunks(elements, a, a.elements, b.elements);
        writeHunks(children, a, a.children, b.children);
        return true;
    }

    private static IntArrayList hunks(Chunks from, Chunks to, boolean shifts) {
        return from == to ? NO_RANGES : SequenceDiff.between(from, to, shifts);
    }

    private void writeShape(Side side) {
        out.unsigned(side.shape == null ? 0 : out.held(side.shape));
        out.unsigned(side.bits.length);
    }

    private void writeBits(long[] from, long[] to) {
        for (int i = 0, previous = -1; i < Math.max(from.length, to.length); i++) {
            long difference = (i < to.length ? to[i] : 0) - (i < from.length ? from[i] : 0);
            if (difference != 0) {
                out.unsigned(i - previous);
                out.signed(difference);
                previous = i;
            }
        }
        out.unsigned(0);
    }

    private void writeHunks(IntArrayList hunks, Side earlier, Chunks from, Chunks to) {
        for (int s = 0, i = 0, j = 0; s < hunks.size(); s += 3) {
            int kept = hunks.getInt(s);
            int removed = hunks.getInt(s + 1);
            int added = hunks.getInt(s + 2);
            Primitive type = from.type;
            boolean differences = removed == added && type != null && type == to.type;
            out.unsigned(2L * kept + (differences ? 1 : 2));
            out.unsigned(removed);
            i += kept;
            j += kept;
            if (type != null && differences) {
                for (int end = i + removed; i < end; ) {
                    out.signed(to.bits(type, j++) - from.bits(type, i++));
                }
                continue;
            }
            out.unsigned(added);
            for (int end = i + removed; i < end; i++) {
                writeValue(from, i, earlier.shape);
            }
            for (int end = j + added; j < end; j++) {
                writeValue(to, j, null);
            }
        }
        if (!hunks.isEmpty()) {
            out.unsigned(0);
        }
    }

    /** A child is zero for null, a leaf's number, or below zero for a link. */
    private void writeValue(Chunks sequence, int index, @Nullable ValueShape droppedFrom) {
        if (sequence.type != null) {
            out.signed(sequence.bits(sequence.type, index));
            return;
        }
        Object child = sequence.reference(index);
        if (child == null) {
            out.signed(0);
        } else if (child instanceof Link link) {
            out.signed(-2L - link.index());
        } else if (droppedFrom != null && droppedFrom.treatment(index) != Treatment.SHARED) {
            out.signed(out.droppedLeaf(child));
        } else {
            out.signed(out.held(child));
        }
    }

    /** A node, or the lack of one. */
    private static final class Side {
        final @Nullable ValueShape shape;
        final @Nullable Object origin;
        final long[] bits;
        final Chunks elements;
        final Chunks children;

        Side(@Nullable Node node) {
            shape = node == null ? null : node.shape;
            origin = node == null ? null : node.origin;
            bits = node == null ? Parts.NO_BITS : node.bits;
            elements = node == null ? Chunks.NONE : node.elements;
            children = node == null ? Chunks.NONE : node.children;
        }
    }
}
