package dev.offstage.core.internal.engine.value;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of what one field holds: a numbered {@link Node} for each mutable object in it. Node 0 is the root,
 * and every other can be reached from there. An object keeps its number from one copy to the next, and two copies share
 * all that did not change between them.
 */
@SuppressWarnings("ReferenceEquality")
public final class Graph {
    static final Graph EMPTY = new Graph(Chunks.NONE, 0, 0, 0);

    /** By number, with null for one that is free. */
    final Chunks nodes;

    final int nodeCount;

    /** How many of the nodes are containers that place their content by its value. */
    final int keyedCount;

    final long nodeBytes;

    Graph(Chunks nodes, int nodeCount, int keyedCount, long nodeBytes) {
        this.nodes = nodes;
        this.nodeCount = nodeCount;
        this.keyedCount = keyedCount;
        this.nodeBytes = nodeBytes;
    }

    /** One more than the highest number. */
    int size() {
        return nodes.length;
    }

    @Nullable
    Node find(int index) {
        return index < nodes.length ? (Node) nodes.reference(index) : null;
    }

    Node node(int index) {
        return (Node) requireNonNull(nodes.reference(index));
    }

    /** The object that the root is a copy of, if that was kept. */
    public @Nullable Object origin() {
        return node(0).origin;
    }

    /** Gives each object that was copied and could be written to. */
    public void forEachChangeable(Consumer<Object> action) {
        for (int i = 0; i < size(); i++) {
            Node node = find(i);
            // Collections share one empty array, and an unchangeable object is as good as a copy of it.
            if (node != null
                    && node.origin != null
                    && !node.shape.isFixed()
                    && !(node.shape.type.isArray() && node.bits[0] == 0)) {
                action.accept(node.origin);
            }
        }
    }

    /** The class of an object that is different in a later copy. There has to be one. */
    public Class<?> firstChangeIn(Graph later) {
        int index = nextDifference(later, 0);
        return (find(index) != null ? this : later).node(index).shape.type;
    }

    /** Heap bytes of the copy itself. */
    public long bytes() {
        return 32 + nodes.bytes() + nodeBytes;
    }

    /** The part of {@link #bytes} that it does not share with the other. */
    public long bytesApartFrom(@Nullable Graph other) {
        if (other == null || other == this) {
            return other == null ? bytes() : 0;
        }
        long bytes = 32 + nodes.bytesApartFrom(other.nodes);
        for (int i = nextDifference(other, 0); i >= 0; i = nextDifference(other, i + 1)) {
            Node own = find(i);
            Node theirs = other.find(i);
            bytes += own == null ? 0 : theirs == null ? own.bytes() : own.bytesApartFrom(theirs);
        }
        return bytes;
    }

    /** The first number from this one on at which the two do not share their node, or -1. */
    int nextDifference(Graph other, int from) {
        int shared = Math.min(size(), other.size());
        int index = from;
        while (index < shared) {
            Object[] own = (Object[]) nodes.chunk(index >> Chunks.SHIFT);
            Object[] theirs = (Object[]) other.nodes.chunk(index >> Chunks.SHIFT);
            int start = index & -Chunks.SIZE;
            int end = Math.min(own.length, theirs.length);
            for (int i = index - start; own != theirs && i < end; i++) {
                if (own[i] != theirs[i]) {
                    return start + i;
                }
            }
            index = start + end;
        }
        for (; index < Math.max(size(), other.size()); index++) {
            if (find(index) != other.find(index)) {
                return index;
            }
        }
        return -1;
    }
}
