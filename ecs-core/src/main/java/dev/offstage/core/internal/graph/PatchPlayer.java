package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Plays any number of a {@link PatchWriter}'s patches on a graph, forwards or backwards, and returns the graph that they
 * lead to. What they touch is copied once, however many of them touch it.
 */
public final class PatchPlayer {
    /** Reads what was written to a {@link PatchWriter.Output}. */
    public interface Input {
        long unsigned();

        long signed();

        /** Null for zero. */
        @Nullable
        Object object(long number);
    }

    private final Graph base;
    private final Int2ObjectOpenHashMap<Draft> drafts = new Int2ObjectOpenHashMap<>(2);

    private final Link.Cache links = new Link.Cache();

    public PatchPlayer(@Nullable Graph base) {
        this.base = base == null ? Graph.EMPTY : base;
    }

    public void play(Input in, boolean forward) {
        int index = -1;
        for (long gap = in.unsigned(); gap != 0; gap = in.unsigned()) {
            index += (int) gap;
            Draft draft = drafts.get(index);
            if (draft == null) {
                draft = new Draft(base.find(index));
                drafts.put(index, draft);
            }
            draft.play(in, forward);
        }
    }

    /** Null if no node is left. */
    public @Nullable Graph result() {
        GraphEditor editor = new GraphEditor(base);
        drafts.int2ObjectEntrySet()
                .fastForEach(
                        draft -> editor.set(draft.getIntKey(), draft.getValue().build()));
        Graph graph = editor.build();
        return graph.nodeCount == 0 ? null : graph;
    }

    /** A node while it is being changed. A null shape means that the node is absent. */
    private final class Draft {
        private final @Nullable Node node;
        private @Nullable ValueShape shape;
        private @Nullable Object origin;
        private long[] bits;
        private @Nullable ChunkEditor elements;
        private @Nullable ChunkEditor children;

        Draft(@Nullable Node node) {
            this.node = node;
            shape = node == null ? null : node.shape;
            origin = node == null ? null : node.origin;
            bits = node == null || node.bits.length == 0 ? Parts.NO_BITS : node.bits.clone();
        }

        void play(Input in, boolean forward) {
            long flags = in.unsigned();
            if ((flags & PatchWriter.SHAPE) != 0) {
                readShape(in, !forward);
                readShape(in, forward);
            }
            if ((flags & PatchWriter.ORIGIN) != 0) {
                long earlier = in.unsigned();
                long later = in.unsigned();
                origin = in.object(forward ? later : earlier);
            }
            if ((flags & PatchWriter.BITS) != 0) {
                playBits(in, forward);
            }
            if ((flags & PatchWriter.ELEMENTS) != 0) {
                Primitive type = shape == null ? null : shape.elementType();
                if (elements == null || elements.type != type) {
                    elements = new ChunkEditor(node == null || elements != null ? Chunks.NONE : node.elements, type);
                }
                playHunks(in, forward, elements);
            }
            if ((flags & PatchWriter.CHILDREN) != 0) {
                if (children == null) {
                    children = new ChunkEditor(node == null ? Chunks.NONE : node.children, null);
                }
                playHunks(in, forward, children);
            }
        }

        private void readShape(Input in, boolean wanted) {
            Object read = in.object(in.unsigned());
            int bitCount = (int) in.unsigned();
            if (wanted) {
                shape = (ValueShape) read;
                bits = bitCount == 0 ? Parts.NO_BITS : Arrays.copyOf(bits, bitCount);
            }
        }

        private void playBits(Input in, boolean forward) {
            int index = -1;
            for (long gap = in.unsigned(); gap != 0; gap = in.unsigned()) {
                index += (int) gap;
                long difference = in.signed();
                if (index < bits.length) {
                    bits[index] += forward ? difference : -difference;
                }
            }
        }

        private void playHunks(Input in, boolean forward, ChunkEditor sequence) {
            int at = 0;
            for (long header = in.unsigned(); header != 0; header = in.unsigned()) {
                at += (int) ((header - 1) >> 1);
                int earlier = (int) in.unsigned();
                if ((header & 1) != 0) {
                    for (int end = at + earlier; at < end; at++) {
                        sequence.setBits(at, sequence.bits(at) + (forward ? in.signed() : -in.signed()));
                    }
                    continue;
                }
                int later = (int) in.unsigned();
                int added = forward ? later : earlier;
                // Elements of another type have gone already.
                sequence.splice(at, Math.min(forward ? earlier : later, sequence.length() - at), added);
                for (int i = forward ? -earlier : 0, end = i + earlier + later; i < end; i++) {
                    long value = in.signed();
                    if (i >= 0 && i < added) {
                        set(sequence, at + i, value, in);
                    }
                }
                at += added;
            }
        }

        private void set(ChunkEditor sequence, int index, long value, Input in) {
            if (sequence.type != null) {
                sequence.setBits(index, value);
            } else {
                sequence.setReference(index, value >= 0 ? in.object(value) : link((int) (-2 - value), sequence));
            }
        }

        private Link link(int number, ChunkEditor sequence) {
            if (number < 0) {
                return Link.OWNER;
            }
            // A cache pays only where a large container is filled from nothing.
            return node == null && sequence.length() > Link.Cache.WORTH_IT ? links.to(number) : new Link(number);
        }

        @Nullable
        Node build() {
            if (shape == null) {
                return null;
            }
            return new Node(
                    requireNonNull(shape),
                    origin,
                    bits,
                    elements != null ? elements.build() : node == null ? Chunks.NONE : node.elements,
                    children != null ? children.build() : node == null ? Chunks.NONE : node.children);
        }
    }
}
