package dev.offstage.core.internal.graph;

import com.artemis.Component;
import dev.offstage.core.internal.shape.EncodedShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.core.internal.types.Treatment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sees at a glance that objects are as a {@link Graph} has them. A node knows its object, so unlike a {@link GraphWalk} this
 * follows no references and numbers nothing. It answers false whenever it is not sure, and the walk then decides.
 */
@SuppressWarnings("ReferenceEquality")
final class GraphMatcher {
    /** A graph of more heap than this is walked straight away, because a mismatch would have it read twice. */
    private static final int SMALL_BYTES = 2048;

    private final SharedObjects sharedObjects;
    private final Parts parts = new Parts();

    /** While a large array is compared: the objects of the nodes that it links to, by number. */
    private @Nullable Object[] targets = {};

    GraphMatcher(SharedObjects sharedObjects) {
        this.sharedObjects = sharedObjects;
    }

    /** Whether a small value is surely unchanged. */
    boolean matches(Graph graph, @Nullable Object root, Object owner) {
        if (graph.bytes() > SMALL_BYTES || graph.origin() != root) {
            return false;
        }
        for (int i = 0; i < graph.size(); i++) {
            Node node = graph.find(i);
            if (node != null && !matchesNode(graph, node, owner)) {
                return false;
            }
        }
        return true;
    }

    private boolean matchesNode(Graph graph, Node node, Object owner) {
        Object live = node.origin;
        // A component may have joined an entity since, and any object may have been declared shared.
        if (live == null
                || live instanceof Component
                || live == owner
                || node.shape instanceof EncodedShape
                || (sharedObjects.hasInstanceOf(node.shape.type) && sharedObjects.isShared(live))) {
            return false;
        }
        if (node.links == 0
                && node.children.count() == 1
                && node.shape.surelyHolds(live, (Object[]) node.children.chunk(0))) {
            return true;
        }
        try {
            parts.read(node.shape, live, node.bits);
            return parts.hasBits(node.bits)
                    && node.elements.holdsAll(parts.elements, parts.elementCount)
                    && matchesChildren(graph, node, owner);
        } catch (Refusal withoutPath) {
            return false;
        } finally {
            parts.clear();
        }
    }

    private boolean matchesChildren(Graph graph, Node node, Object owner) {
        if (parts.childCount != node.children.length) {
            return false;
        }
        for (int i = 0; i < parts.childCount; i++) {
            Object live = parts.children[i];
            Object frozen = node.children.reference(i);
            boolean same = frozen instanceof Link link
                    ? live == (link.index() < 0 ? owner : graph.origin(link.index()))
                    : (live == frozen && live != owner)
                            || (node.shape.treatment(i) == Treatment.COPIED
                                    && live != frozen
                                    && Atoms.same(live, frozen));
            if (!same) {
                return false;
            }
        }
        return true;
    }

    /** Whether an array holds the very objects that its node says. The node has leaves only, or few different links. */
    boolean matchesArray(Graph graph, Node node, @Nullable Object[] array, int[] linkPlaces) {
        if (targets.length < graph.size()) {
            targets = Arrays.copyOf(targets, graph.size());
        }
        boolean same = true;
        for (int place : linkPlaces) {
            int index = node.linkAt(place);
            same &= index >= 0;
            if (index >= 0) {
                targets[index] = graph.origin(index);
            }
        }
        for (int i = 0; same && i < node.children.count(); i++) {
            same = matchesChunk((Object[]) node.children.chunk(i), array, i << node.children.shift, targets);
        }
        for (int place : linkPlaces) {
            targets[Math.max(0, node.linkAt(place))] = null;
        }
        return same;
    }

    private static boolean matchesChunk(
            @Nullable Object[] chunk, @Nullable Object[] array, int start, @Nullable Object[] targets) {
        for (int i = 0; i < chunk.length; i++) {
            Object frozen = chunk[i];
            Object live = array[start + i];
            if (frozen != live && (!(frozen instanceof Link link) || live == null || targets[link.index()] != live)) {
                return false;
            }
        }
        return true;
    }
}
