package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Treatment;
import org.jspecify.annotations.Nullable;

/** One object of a {@link Graph}, for a reader that must not touch the game's. It may be read on any thread. */
public final class FrozenValue {
    /** As a child: the component or tracked object that the graph hangs from. */
    public static final Object OWNER = Link.OWNER;

    private final Graph graph;
    private final int index;
    private final Node node;

    private FrozenValue(Graph graph, int index) {
        this.graph = graph;
        this.index = index;
        node = graph.node(index);
    }

    /** The root of a graph. Whatever else a {@link Freezer} returned stands for itself. */
    public static @Nullable Object of(@Nullable Object frozen) {
        return frozen instanceof Graph graph ? new FrozenValue(graph, 0) : frozen;
    }

    /** An object of plain fields, from the bits of the primitive ones and the leaves in the others. */
    public static FrozenValue ofFields(
            FieldsShape shape, @Nullable Object origin, long[] bits, @Nullable Object[] leaves) {
        GraphEditor editor = new GraphEditor(Graph.EMPTY);
        editor.set(0, new Node(shape, origin, bits, Chunks.NONE, Chunks.NONE.update(null, leaves, leaves.length)));
        return new FrozenValue(editor.build(), 0);
    }

    public ValueShape shape() {
        return node.shape;
    }

    /** The game's object, which has moved on since. Null where its identity means nothing. */
    public @Nullable Object origin() {
        return node.origin;
    }

    /** The same for each copy of one object, in whichever graph. */
    public Object identity() {
        return node.origin != null ? node.origin : node;
    }

    /** As {@link ValueShape#takeApart} returns them, but for its settings. Do not write to them. */
    public long[] bits() {
        return node.packedBits();
    }

    /** Each is null, a leaf, {@link #OWNER} or another frozen value. */
    public @Nullable Object[] children() {
        @Nullable Object[] children = new Object[node.children.length];
        for (int i = 0; i < children.length; i++) {
            Object child = node.children.reference(i);
            children[i] =
                    child instanceof Link link && link.index() >= 0 ? new FrozenValue(graph, link.index()) : child;
        }
        return children;
    }

    /** Whether the two share their copy of the object, which then has not changed. What it leads to may have. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isSameCopyAs(FrozenValue other) {
        return node == other.node;
    }

    public long hash(Hasher hasher) {
        return hasher.ofNode(graph, index);
    }

    /** Hashes one value by itself, whether it is frozen or live. Entities in it count by their Artemis ids. */
    public static long hashOfContent(Object value, Freezer freezer, Leaves leaves) {
        Hasher hasher = new Hasher(leaves, entity -> entity);
        return value instanceof FrozenValue frozen
                ? frozen.hash(hasher)
                : hasher.ofGraph(freezer.freeze(value, null, null, Freezer.Origins.NONE), Treatment.COPIED, false);
    }
}
