package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Refusal;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One reader's view of a value whose writes the game marks. It knows the graph that the value last agreed with, and reads and
 * writes only the objects that were marked since. Once the value is no longer made of the same objects, it forgets that graph,
 * and the caller has to compare the whole value.
 */
@SuppressWarnings("ReferenceEquality")
public final class MarkedGraph {
    /** A mark covers the arrays and lists inside a library's collection. A deeper collection, such as a tree, is compared whole. */
    private static final int HIDDEN_DEPTH = 2;

    private final Freezer freezer;
    private final OriginIndex numbers = new OriginIndex();

    /** By node: the fine ranges of its elements that were marked. */
    private final Int2ObjectOpenHashMap<BitSet> marked = new Int2ObjectOpenHashMap<>(4);

    /** Weak, because a timeline holds it and pays for it. */
    private WeakReference<@Nullable Graph> agreed = new WeakReference<>(null);

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private int fetched;

    public MarkedGraph(Freezer freezer) {
        this.freezer = freezer;
    }

    /** Marks an object, and of its primitive elements those between two indexes. False if it knows no such part. */
    public boolean mark(Object part, int from, int to) {
        Graph graph = agreed.get();
        int index = graph == null ? -1 : numbers.find(graph, part);
        if (graph != null && index >= 0) {
            mark(graph, index, from, to, HIDDEN_DEPTH);
        }
        return index >= 0;
    }

    private void mark(Graph graph, int index, int from, int to, int depth) {
        Node node = graph.node(index);
        int end = Math.min(to, node.elements.length);
        BitSet written = marked.computeIfAbsent(index, unused -> new BitSet());
        if (from < end) {
            written.set(from >> Chunks.FINE, ((end - 1) >> Chunks.FINE) + 1);
        }
        for (int i = 0; depth > 0 && node.shape instanceof FieldsShape && i < node.children.length; i++) {
            if (node.children.reference(i) instanceof Link link && link.index() >= 0 && node.shape.hides(i)) {
                mark(graph, link.index(), 0, Integer.MAX_VALUE, depth - 1);
            }
        }
        if (depth == 0 && node.links > 0 && node.shape instanceof FieldsShape) {
            agreed.clear();
        }
    }

    /** Marks the objects that another reader has written in order to take the value from one graph to another. */
    public void markDifferences(Graph from, Graph to) {
        for (int i = from.nextDifference(to, 0); i >= 0; i = from.nextDifference(to, i + 1)) {
            if (!mark(requireNonNull(to.origin(i)), 0, Integer.MAX_VALUE)) {
                agreeWith(null);
                return;
            }
        }
    }

    /** Says that the value agrees with this graph, or with none that is known. */
    public void agreeWith(@Nullable Graph graph) {
        agreed = new WeakReference<>(graph);
        numbers.forget();
        clearMarks();
    }

    private void clearMarks() {
        marked.clear();
        marked.trim(16);
    }

    /** The value as it is now, going by the marks, or null if they do not say enough. */
    public @Nullable Graph read(Object root, Object owner) {
        Graph graph = agreed.get();
        if (graph == null || graph.origin() != root) {
            return null;
        } else if (marked.isEmpty()) {
            return graph;
        }
        for (Int2ObjectMap.Entry<BitSet> entry : marked.int2ObjectEntrySet()) {
            Node node = graph.node(entry.getIntKey());
            int first = Math.max(0, entry.getValue().nextSetBit(0)) << Chunks.FINE;
            fetched += node.bits.length + node.elements.peek(first >> node.elements.shift);
        }
        GraphEditor editor = null;
        Parts parts = new Parts();
        for (Int2ObjectMap.Entry<BitSet> entry : marked.int2ObjectEntrySet()) {
            Node old = graph.node(entry.getIntKey());
            parts.read(old.shape, requireNonNull(old.origin), old.bits);
            if (!freezeChildren(graph, old, parts, owner)) {
                return null;
            }
            Node node = Node.of(old.shape, old.origin, parts, old, entry.getValue());
            if (node != old) {
                editor = editor != null ? editor : new GraphEditor(graph);
                editor.set(entry.getIntKey(), node);
            }
        }
        clearMarks();
        graph = editor == null ? graph : editor.build();
        agreed = new WeakReference<>(graph);
        return graph;
    }

    /** False unless its links are as they were. */
    private boolean freezeChildren(Graph graph, Node old, Parts parts, Object owner) {
        int links = 0;
        for (int i = 0; i < parts.childCount; i++) {
            Object child = parts.children[i];
            Object prior = i < old.children.length ? old.children.reference(i) : null;
            if (prior instanceof Link link ? child == link.live(graph, owner) : Atoms.same(child, prior)) {
                parts.children[i] = prior;
                links += prior instanceof Link ? 1 : 0;
            } else if (child != null && (child == owner || !isLeaf(child))) {
                return false;
            }
        }
        return links == old.links;
    }

    private boolean isLeaf(Object child) {
        try {
            return freezer.shapeToCopy(child) == null;
        } catch (Refusal withoutPath) {
            return false; // the walk through the whole refuses it by its path
        }
    }

    /** Makes the value agree with a graph, and returns how it was. Null, with nothing written, if that takes a {@link Thawer}. */
    public @Nullable Graph write(Graph target, Object root, Object owner) {
        Graph present = read(root, owner);
        if (present == null || !GraphRewriter.canRewrite(present, target)) {
            return null;
        }
        agreed.clear();
        GraphRewriter.rewrite(present, target, owner, refilled -> marked.put(refilled, new BitSet()));
        agreed = new WeakReference<>(target);
        return present;
    }

    /** Heap bytes of its index. */
    public long bytes() {
        return numbers.bytes();
    }
}
