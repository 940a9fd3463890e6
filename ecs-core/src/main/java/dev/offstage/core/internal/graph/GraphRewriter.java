package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.types.ComponentRef;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a value from one {@link Graph} to another by writing only the objects that differ. That works while both are made
 * of the same objects. Anything else takes a {@link Thawer}, which goes through the whole.
 */
@SuppressWarnings("ReferenceEquality")
public final class GraphRewriter {
    private GraphRewriter() {}

    /** Whether {@link #rewrite} can do it. A container's keys may hash by anything that is written, so there may be none. */
    public static boolean canRewrite(Graph present, Graph target) {
        for (int i = present.nextDifference(target, 0); i >= 0; i = present.nextDifference(target, i + 1)) {
            Node now = present.find(i);
            Node then = target.find(i);
            if (now == null || then == null || now.origin == null || now.origin != then.origin || now.shape.isFixed()) {
                return false;
            }
        }
        return target.keyedCount == 0;
    }

    /**
     * Writes the differences.
     *
     * @param present the value as it is now
     * @param refilled hears the number of each object that was filled anew, and may have kept a larger capacity
     */
    public static void rewrite(Graph present, Graph target, Object owner, IntConsumer refilled) {
        Parts parts = new Parts();
        for (int i = present.nextDifference(target, 0); i >= 0; i = present.nextDifference(target, i + 1)) {
            Node node = target.node(i);
            Object object = requireNonNull(node.origin);
            @Nullable Object[] children = new Object[node.children.length];
            for (int c = 0; c < children.length; c++) {
                Object child = node.children.reference(c);
                children[c] = child instanceof Link link ? link.live(target, owner) : ComponentRef.resolve(child, true);
            }
            if (node.shape.holds(object, node.bits, children, parts)) {
                node.elements.copyTo(parts.elements, present.node(i).elements);
            } else {
                node.shape.write(object, node.packedBits(), children);
                refilled.accept(i);
            }
        }
    }
}
