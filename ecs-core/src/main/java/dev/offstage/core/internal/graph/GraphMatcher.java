package dev.offstage.core.internal.graph;

import com.artemis.Component;
import dev.offstage.core.internal.shape.EncodedShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SharedObjects;
import dev.offstage.core.internal.types.Treatment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks quickly that live objects are unchanged since a {@link Graph} was made of them. A node knows its object, so unlike a {@link GraphWalk} this
 * follows no references and numbers nothing. It answers false whenever it is not sure, and the walk then decides.
 */
@SuppressWarnings("ReferenceEquality")
final class GraphMatcher {
    private final SharedObjects sharedObjects;
    private final Parts parts = new Parts();

    /** While a large array is compared: the object that each of its different children stands for. */
    private final @Nullable Object[] byNumber = new Object[RepeatedChildren.MOST];

    // A shape that had no shared instance when so many objects were shared.
    // A table's rows ask about the same one in turn.
    private @Nullable ValueShape unshared;
    private int unsharedAmong;

    GraphMatcher(SharedObjects sharedObjects) {
        this.sharedObjects = sharedObjects;
    }

    /** Whether a small value is surely unchanged. */
    boolean matches(Graph graph, Object owner) {
        Object root = graph.origin();
        @Nullable Object[] leaves = graph.leaves;
        if (root != null
                && leaves != null
                && graph.rootShape().surelyHolds(root, leaves)
                && !isShared(graph.rootShape(), root)) {
            return true;
        } else if (!graph.isSmall()) {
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
                || isShared(node.shape, live)) {
            return false;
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

    private boolean isShared(ValueShape shape, Object live) {
        if (shape == unshared && unsharedAmong == sharedObjects.named()) {
            return false;
        } else if (sharedObjects.hasInstanceOf(shape.type)) {
            return sharedObjects.isShared(live);
        }
        unshared = shape;
        unsharedAmong = sharedObjects.named();
        return false;
    }

    private boolean matchesChildren(Graph graph, Node node, Object owner) {
        if (parts.childCount != node.children.length) {
            return false;
        }
        for (int i = 0; i < parts.childCount; i++) {
            Object live = parts.children[i];
            Object frozen = node.children.reference(i);
            boolean same = frozen instanceof Link link
                    ? live == link.live(graph, owner)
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

    /** Whether a large array surely holds the very objects that its node says. */
    boolean matchesArray(Graph graph, Node node, @Nullable Object[] array, @Nullable Object owner) {
        RepeatedChildren repeated = node.repeated;
        if (repeated == null) {
            return matchesLeaves(node, Arrays.asList(array), owner);
        }
        boolean known = true;
        for (int i = 0; i < repeated.different.length; i++) {
            Object child = repeated.different[i];
            byNumber[i] = child instanceof Link link ? link.live(graph, owner) : child;
            known &= child == null || (byNumber[i] != null && child != owner);
        }
        boolean same = known && repeated.matches(array, byNumber);
        Arrays.fill(byNumber, 0, repeated.different.length, null);
        return same;
    }

    /** Whether a list surely holds the very leaves that its node says, and not its owner, which takes a link. */
    boolean matchesLeaves(Node node, List<?> list, @Nullable Object owner) {
        boolean same = node.links == 0 && node.children.length == list.size();
        for (int c = 0, at = 0; same && c < node.children.count(); c++) {
            for (Object leaf : (Object[]) node.children.chunk(c)) {
                same &= leaf == list.get(at++) && (leaf != owner || leaf == null);
            }
        }
        return same;
    }
}
