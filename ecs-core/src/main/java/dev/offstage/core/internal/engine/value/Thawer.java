package dev.offstage.core.internal.engine.value;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@link Node}s back. A node goes into the very object that it is a copy of, so whatever refers to that object,
 * or hashes it by identity, stays right. Only a pooled object, with the parts that its constructor made, may belong to
 * someone else by now; it goes into whatever is in its place, or into a new one.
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

    private final Catalog catalog;
    private final @Nullable Object owner;
    private final boolean inPlace;
    private final List<@Nullable Object> visited = new ArrayList<>();
    private boolean moved;

    private Thawer(Catalog catalog, @Nullable Object owner, boolean inPlace) {
        this.catalog = catalog;
        this.owner = owner;
        this.inPlace = inPlace;
    }

    /** A thawer for one graph that writes into the game's objects. */
    public static Thawer inPlace(Catalog catalog, Object owner) {
        return new Thawer(catalog, owner, true);
    }

    /** A thawer for one graph that makes new objects only, and leaves the game's alone. */
    public static Thawer copying(Catalog catalog, @Nullable Object owner) {
        return new Thawer(catalog, owner, false);
    }

    /** A value that nothing else refers to. */
    public @Nullable Object thaw(@Nullable Object frozen) {
        return thaw(frozen, null, null, false);
    }

    /**
     * The live value.
     *
     * @param origin the object that the root is a copy of, if it is known and may be used
     * @param present the object in the field now, if it may be overwritten
     * @param recycled whether the root is part of a pooled component
     */
    public @Nullable Object thaw(
            @Nullable Object frozen, @Nullable Object origin, @Nullable Object present, boolean recycled) {
        return thaw(frozen, origin, present, recycled ? Reuse.WITH_COMPONENT : Reuse.NONE);
    }

    private @Nullable Object thaw(
            @Nullable Object frozen, @Nullable Object origin, @Nullable Object present, Reuse inherited) {
        if (frozen instanceof Node.Link link) {
            return link.index() < 0 ? owner : requireBuilt(visited.get(link.index()));
        }
        if (!(frozen instanceof Node node)) {
            return frozen;
        }
        ValueShape shape = node.shape;
        Reuse reuse = shape.pooled ? Reuse.POOLED : inherited;
        Object known = inPlace && reuse == Reuse.NONE ? origin : null;
        moved |= known == null;
        Object target = shape.isFixed() ? null : known != null ? known : spare(node, origin, present);

        int place = visited.size();
        visited.add(target != null ? target : known);
        @Nullable Object[] children = children(node, target, reuse);
        Object value = shape.isFixed() && known != null && holds(shape, known, children)
                ? known
                : shape.write(target, node.bits, children);
        if (moved && shape instanceof OpenTableShape table) {
            table.mend(value);
        }

        visited.set(place, value);
        return value;
    }

    /** Writes into a tracked object, whose identity must not change. */
    public void thawTracked(Node node, Object tracked) {
        if (!node.shape.fits(tracked, node)) {
            throw new Refusal("had another class or length then: track a getter and a setter instead");
        }
        thaw(node, tracked, tracked, false);
    }

    private static Object requireBuilt(@Nullable Object value) {
        if (value == null) {
            throw new Refusal(UNBUILDABLE_CYCLE);
        }
        return value;
    }

    private @Nullable Object spare(Node node, @Nullable Object origin, @Nullable Object present) {
        if (!inPlace && node.shape instanceof FieldsShape) {
            return catalog.instances().createQuietly(node.shape.type);
        }
        boolean usable = present != null
                && node.shape.fits(present, node)
                && !catalog.sharedObjects().isShared(present);
        // Only the map itself knows whether it is in access order.
        return usable
                ? present
                : node.shape.blank(origin instanceof LinkedHashMap ? node.shape.takeApart(origin) : node);
    }

    private @Nullable Object[] children(Node node, @Nullable Object target, Reuse reuse) {
        @Nullable Object[] children = node.children.clone();
        for (int i = 0; i < children.length; i++) {
            if (children[i] instanceof Node child) {
                Member member = node.shape.member(i);
                boolean unplaced = child.origin == null
                        || reuse == Reuse.POOLED
                        || (reuse == Reuse.WITH_COMPONENT && member != null && member.isFinal());
                boolean part = inPlace
                        && unplaced
                        && member != null
                        && target != null
                        && catalog.instances().constructs(node.shape.type, member);
                Object present = part ? requireNonNull(member).get(requireNonNull(target)) : null;
                boolean prefilled = reuse == Reuse.POOLED && target instanceof Object[] array && array[i] != null;
                children[i] = thaw(child, child.origin, present, part || prefilled ? reuse : Reuse.NONE);
            } else {
                children[i] = thaw(children[i]);
            }
        }
        return children;
    }

    private static boolean holds(ValueShape shape, Object fixed, @Nullable Object[] children) {
        Node parts = shape.takeApart(fixed);
        for (int i = 0; i < children.length; i++) {
            Object held = parts.children[i];
            // Equal atoms are interchangeable, and a copy may hold an earlier one.
            if (held != children[i] && !(held != null && Atoms.isAtom(held.getClass()) && held.equals(children[i]))) {
                return false;
            }
        }
        return true;
    }
}
