package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import dev.offstage.core.internal.shape.ArrayShape;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.OpenTableShape;
import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/**
 * Restores live objects from a {@link Graph}, children before their parents. A node goes into the very object that it is a copy of,
 * so whatever refers to that object, or hashes it by identity, stays right, and an object that is as its node says is
 * not touched. Only a pooled object, with the parts that its constructor made, may belong to someone else by now; it
 * goes into whatever is in its place, or into a new one.
 */
@SuppressWarnings("ReferenceEquality")
public final class Thawer {
    public static final String UNBUILDABLE_CYCLE =
            "is part of a cycle through a record or a sorted collection, which cannot be built anew:"
                    + " make the back-reference derived, or an id";

    /** Why an object may belong to someone else by now. */
    private enum Reuse {
        NONE,
        /** Final fields lead to it from a pooled component. */
        WITH_COMPONENT,
        /** It is pooled, or was constructed with an object that is. */
        POOLED
    }

    /** The writing of one node. */
    private static final class Visit {
        final Node node;
        final @Nullable Visit parent;
        final Reuse reuse;
        final @Nullable Object[] children;

        /** The object to write into, or an immutable one that may be reused. Once the visit is done, the result. */
        @Nullable
        Object value;

        int next;

        /** Whether it leads to the owner, or to a node that was not done when this one was. */
        boolean incomplete;

        boolean hasIncompleteKey;

        /** Whether its object was made for it, and may not be fit to be read before it is written. */
        boolean blank;

        boolean done;

        Visit(Node node, @Nullable Visit parent, Reuse reuse) {
            this.node = node;
            this.parent = parent;
            this.reuse = reuse;
            children = new Object[node.children.length];
        }
    }

    private final Catalog catalog;
    private final Refills refills;
    private final @Nullable Object owner;
    private final boolean inPlace;
    private final Parts parts = new Parts();
    private boolean moved;

    /**
     * @param refills takes the containers that cannot be filled yet
     * @param inPlace whether to write into the game's objects, or else make new ones only
     */
    public Thawer(Catalog catalog, Refills refills, @Nullable Object owner, boolean inPlace) {
        this.catalog = catalog;
        this.refills = refills;
        this.owner = owner;
        this.inPlace = inPlace;
    }

    /** The live value of whatever a {@link Freezer} returned. */
    public @Nullable Object thaw(@Nullable Object frozen) {
        if (frozen instanceof Graph graph) {
            return thaw(graph, graph.origin(), null, false);
        }
        return frozen instanceof Link ? owner : ComponentRef.resolve(frozen, inPlace);
    }

    /** Writes into a tracked object, whose identity must not change. */
    public void thawTracked(Graph graph, Object tracked) {
        Node root = graph.node(0);
        if (!root.shape.fits(tracked, root.bits, root.children.length)) {
            throw new Refusal("had another class or length then: track a getter and a setter instead");
        }
        thaw(graph, tracked, tracked, false);
    }

    /**
     * The live value.
     *
     * @param origin the object that the root is a copy of, if it is known and may be used
     * @param present the object in the field now, if it may be overwritten
     * @param recycled whether the root is part of a pooled component
     */
    public Object thaw(Graph graph, @Nullable Object origin, @Nullable Object present, boolean recycled) {
        Visit[] visits = new Visit[graph.size()];
        visits[0] = begin(graph.node(0), null, origin, present, recycled ? Reuse.WITH_COMPONENT : Reuse.NONE);
        for (Visit visit = visits[0]; visit != null; ) {
            if (visit.next == visit.children.length) {
                finish(visit);
                visit = visit.parent;
                continue;
            }
            Object child = visit.node.children.reference(visit.next);
            if (!(child instanceof Link link)) {
                take(visit, ComponentRef.resolve(child, inPlace), child instanceof ComponentRef);
            } else if (link.index() < 0) {
                take(visit, owner, true);
            } else if (visits[link.index()] == null) {
                visits[link.index()] = beginChild(visit, graph.node(link.index()));
                visit = visits[link.index()];
            } else {
                Visit other = visits[link.index()];
                if (other.value == null) {
                    throw new Refusal(UNBUILDABLE_CYCLE);
                }
                take(visit, other.value, other.incomplete || !other.done);
            }
        }
        return requireNonNull(visits[0].value);
    }

    private static void take(Visit visit, @Nullable Object child, boolean incomplete) {
        visit.incomplete |= incomplete;
        visit.hasIncompleteKey |= incomplete
                && child != null
                && visit.node.shape.readsKeysToRestore()
                && visit.node.shape.isPlacedBy(visit.next, child);
        visit.children[visit.next++] = child;
    }

    private Visit beginChild(Visit parent, Node child) {
        ValueShape shape = parent.node.shape;
        Object target = shape.isFixed() ? null : parent.value;
        Member member = shape.member(parent.next);
        Reuse reuse = parent.reuse;
        boolean unplaced = child.origin == null
                || reuse == Reuse.POOLED
                || (reuse == Reuse.WITH_COMPONENT && member != null && member.isFinal());
        boolean part = inPlace
                && unplaced
                && member != null
                && target != null
                && catalog.instances().constructs(shape.type, member);
        Object present = part ? requireNonNull(member).get(requireNonNull(target)) : null;
        boolean prefilled = reuse == Reuse.POOLED && target instanceof Object[] array && array[parent.next] != null;
        return begin(child, parent, child.origin, present, part || prefilled ? reuse : Reuse.NONE);
    }

    private Visit begin(
            Node node, @Nullable Visit parent, @Nullable Object origin, @Nullable Object present, Reuse inherited) {
        Visit visit = new Visit(node, parent, catalog.isPooled(node.shape, origin) ? Reuse.POOLED : inherited);
        Object known = inPlace && visit.reuse == Reuse.NONE ? origin : null;
        ComponentRef given = catalog.refTo(known);
        if (given != null) {
            given.store().takeBack((Component) requireNonNull(known)); // no entity had it then
        }
        moved |= known == null;
        visit.value = known != null || node.shape.isFixed() ? known : spare(node, origin, present);
        visit.blank = known == null && visit.value != present && !(node.shape instanceof ArrayShape);
        return visit;
    }

    private @Nullable Object spare(Node node, @Nullable Object origin, @Nullable Object present) {
        ValueShape shape = node.shape;
        if (!inPlace && shape instanceof FieldsShape) {
            return catalog.instances().createQuietly(shape.type);
        } else if (present != null
                && shape.fits(present, node.bits, node.children.length)
                && !catalog.sharedObjects().isShared(present)) {
            return present;
        }
        // Only the table itself knows its load factor, and whether it is in access order.
        long[] bits = (origin instanceof HashMap || origin instanceof HashSet) && shape.hasSettings(origin)
                ? shape.takeApart(origin).bits()
                : node.bits;
        return shape.blank(bits, node.children.length);
    }

    private void finish(Visit visit) {
        Node node = visit.node;
        ValueShape shape = node.shape;
        Object target = visit.value;
        if (shape.isFixed()) {
            boolean serves =
                    target != null && parts.read(shape, target, Parts.NO_BITS).hasChildren(visit.children);
            visit.value = serves ? target : shape.write(null, node.bits, visit.children);
        } else if (shape instanceof OpenTableShape table) {
            // Its arrays put each key back where it was, which is right unless some key is another object now.
            table.write(target, node.bits, visit.children);
            if (moved || catalog.hasLoadedInPlace()) {
                refills.addRehash(table, requireNonNull(target), visit.incomplete);
            }
        } else if (visit.hasIncompleteKey) {
            visit.value = refills.add(shape, target, node.bits, visit.children);
        } else if (target != null && !visit.blank && shape.holds(target, node.bits, visit.children, parts)) {
            node.elements.copyTo(parts.elements, Chunks.NONE);
        } else {
            visit.value = shape.restore(target, node.packedBits(), visit.children);
        }
        visit.done = true;
    }
}
