package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.shape.ArrayShape;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.HeapSizes;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of what one field holds: a numbered {@link Node} for each mutable object in it. Node 0 is the root,
 * and every other can be reached from there. An object keeps its number from one copy to the next, and two copies share
 * all that did not change between them.
 */
@SuppressWarnings("ReferenceEquality")
public final class Graph {
    private static final int OWN_BYTES = HeapSizes.ofInstance(Graph.class);

    private static final int SMALL_BYTES = 2048;

    static final Graph EMPTY = new Graph(Chunks.NONE_FINE, Chunks.NONE, 0, 0, 0);

    /** By number, with null for one that is free. The chunks are fine. */
    final Chunks nodes;

    /** The nodes' origins again, side by side, so that following a link need not fetch its node. */
    final Chunks origins;

    final int nodeCount;

    /** How many of the nodes are containers that place their content by its value. */
    final int keyedCount;

    final long nodeBytes;

    // Most graphs are one small node, and are read for little more than these.
    private final @Nullable Node root;
    private final @Nullable Object rootOrigin;
    private final @Nullable ValueShape rootShape;
    private final long bytes;

    /** The root's children, if it is the only node and the graph is small. Otherwise null. */
    final @Nullable Object @Nullable [] leaves;

    Graph(Chunks nodes, Chunks origins, int nodeCount, int keyedCount, long nodeBytes) {
        this.nodes = nodes;
        this.origins = origins;
        this.nodeCount = nodeCount;
        this.keyedCount = keyedCount;
        this.nodeBytes = nodeBytes;
        root = nodes.length == 0 ? null : (Node) nodes.reference(0);
        rootOrigin = root == null ? null : root.origin;
        rootShape = root == null ? null : root.shape;
        bytes = OWN_BYTES + nodes.bytes() + origins.bytes() + nodeBytes;
        leaves = root != null && root.links == 0 && root.children.count() == 1 && isSmall()
                ? (Object[]) root.children.chunk(0)
                : null;
    }

    /** Whether it is worth comparing before it is walked. A large value that has changed would be read twice. */
    boolean isSmall() {
        return bytes <= SMALL_BYTES;
    }

    /** One more than the highest number. */
    int size() {
        return nodes.length;
    }

    @Nullable
    Node find(int index) {
        return index == 0 ? root : index < nodes.length ? (Node) nodes.reference(index) : null;
    }

    Node node(int index) {
        return requireNonNull(find(index));
    }

    /** The object that the root is a copy of, if that was kept. */
    public @Nullable Object origin() {
        return rootOrigin;
    }

    ValueShape rootShape() {
        return requireNonNull(rootShape);
    }

    @Nullable
    Object origin(int index) {
        return origins.reference(index);
    }

    /** Reads what comparing it begins with, to bring that into the cache. The result means nothing. */
    public int peek() {
        int read = leaves != null ? leaves.length : root != null ? root.elements.length : 0;
        return read + (rootOrigin instanceof Object[] ? 1 : 0);
    }

    /** Whether it is a copy of this very object, and that is an array of primitives. Such a one needs no walk. */
    boolean isOfPrimitiveArray(Object value) {
        return root != null
                && root.origin == value
                && root.shape instanceof ArrayShape array
                && array.elementType() != null;
    }

    /** For a copy of an array of primitives: one of that array as it is now, which is this if nothing differs. */
    Graph withPresentElements() {
        Node old = node(0);
        Chunks elements = old.elements.update(old.elements.type, requireNonNull(old.origin), old.elements.length);
        if (elements == old.elements) {
            return this;
        }
        Node node = new Node(old.shape, old.origin, old.bits, elements, old.children);
        return new Graph(nodes.update(null, new Object[] {node}, 1), origins, 1, 0, node.bytes());
    }

    /** Visits each object that was copied and could be written to. */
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
        return bytes;
    }

    /** The part of {@link #bytes} that it does not share with the other. */
    public long bytesApartFrom(@Nullable Graph other) {
        if (other == null || other == this) {
            return other == null ? bytes() : 0;
        }
        long apart = OWN_BYTES + nodes.bytesApartFrom(other.nodes) + origins.bytesApartFrom(other.origins);
        for (int i = nextDifference(other, 0); i >= 0; i = nextDifference(other, i + 1)) {
            Node own = find(i);
            Node theirs = other.find(i);
            apart += own == null ? 0 : theirs == null ? own.bytes() : own.bytesApartFrom(theirs);
        }
        return apart;
    }

    /** The first number from this one on at which the two do not share their node, or -1. */
    int nextDifference(Graph other, int from) {
        int index = from;
        while (index < Math.min(size(), other.size())) {
            index += nodes.sharedFrom(index, other.nodes);
            if (index < Math.min(size(), other.size())) {
                Object[] own = (Object[]) nodes.chunk(index >> Chunks.FINE);
                Object[] theirs = (Object[]) other.nodes.chunk(index >> Chunks.FINE);
                for (int i = nodes.placeOf(index); i < own.length && i < theirs.length; i++, index++) {
                    if (own[i] != theirs[i]) {
                        return index;
                    }
                }
            }
        }
        for (; index < Math.max(size(), other.size()); index++) {
            if (find(index) != other.find(index)) {
                return index;
            }
        }
        return -1;
    }
}
