package dev.offstage.core.internal.engine.value;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies object graphs into {@link Node}s. Given the previous copy, it shares whatever has not changed with it, and for
 * an unchanged graph it returns that copy and allocates nothing.
 */
@SuppressWarnings("ReferenceEquality")
public final class Freezer {
    /** Well within a default thread stack, for this walk and the others over the same nodes. */
    public static final int MAX_DEPTH = 500;

    private static final int FEW = 16;
    private static final long[] NO_BITS = {};
    private static final Object[] NO_CHILDREN = {};

    private final Catalog catalog;
    private final Predicate<Component> isAttached;
    private final Parts parts = new Parts();
    private final List<Object> visited = new ArrayList<>();
    private IdentityHashMap<Object, Integer> visitedIndex = new IdentityHashMap<>();
    private ToLongFunction<Object> leafBytes = leaf -> 0;
    private @Nullable Object owner;
    private boolean keepOrigins;
    private boolean opening;
    private long fresh;

    public Freezer(Catalog catalog, Predicate<Component> isAttached) {
        this.catalog = catalog;
        this.isAttached = isAttached;
    }

    /** Says how to weigh a leaf that a copy is the first to hold. */
    public void weighLeavesBy(ToLongFunction<Object> bytes) {
        leafBytes = bytes;
    }

    /**
     * A node, or the value itself if it is null or a leaf.
     *
     * @param owner what a reference back to the component looks like
     * @param keepOrigins whether the nodes below the root remember which objects they are copies of
     */
    public @Nullable Object freeze(
            @Nullable Object value, @Nullable Object previous, @Nullable Object owner, boolean keepOrigins) {
        if (value == null || (value == previous && !(value instanceof Node))) {
            return value;
        }
        begin(owner, keepOrigins, false);
        try {
            return child(value, previous, 0);
        } finally {
            end();
        }
    }

    /** Copies the object even if it is shared, as a tracked one is. */
    public Node freezeTracked(Object value, @Nullable Object previous) {
        Kind kind = catalog.kindOf(value.getClass());
        if (!(kind instanceof Kind.Mutable mutable)) {
            throw new Refusal(
                    kind instanceof Kind.Unsupported unsupported
                            ? unsupported.reason()
                            : "is shared or never changes: track a getter and a setter of the field that holds it");
        }
        begin(null, true, false);
        try {
            return node(value, mutable.shape(), previous, 0);
        } finally {
            end();
        }
    }

    /** Takes an immutable value apart, down to atoms, shared objects and values that are marked immutable themselves. */
    public Node open(Object value) {
        ValueShape shape = catalog.shapeOf(value.getClass());
        if (shape == null) {
            throw refusal(catalog.kindOf(value.getClass()));
        }
        begin(null, false, true);
        try {
            return node(value, shape, null, 0);
        } finally {
            end();
        }
    }

    private void begin(@Nullable Object owner, boolean keepOrigins, boolean opening) {
        this.owner = owner;
        this.keepOrigins = keepOrigins;
        this.opening = opening;
    }

    private void end() {
        parts.popTo(0, 0);
        if (visited.size() > FEW) {
            visitedIndex = new IdentityHashMap<>();
        }
        visited.clear();
        owner = null;
    }

    private @Nullable Object child(@Nullable Object value, @Nullable Object previous, int depth) {
        if (value == null || value == previous) {
            return value;
        } else if (value == owner) {
            return Node.Link.OWNER;
        }
        Kind kind = catalog.kindOf(value.getClass());
        if (kind instanceof Kind.Atom && previous != null && value.equals(previous) && sameBits(value, previous)) {
            return previous;
        }
        ValueShape shape = shapeToCopy(value, kind);
        if (shape == null) {
            return leaf(value);
        }
        int index = indexOf(value);
        if (index >= 0) {
            return previous instanceof Node.Link link && link.index() == index ? link : new Node.Link(index);
        }
        if (value instanceof Component component && !isCopyOf(previous, value) && isAttached.test(component)) {
            throw new Refusal("is a component of an entity, and would go stale when a rewind brings that entity back:"
                    + " hold the entity's id instead, or mark the field derived");
        }
        return node(value, shape, previous, depth);
    }

    /** {@code equals} takes any two NaNs for the same. */
    private static boolean sameBits(Object value, Object previous) {
        Primitive primitive = Primitive.ofBox(value.getClass());
        return primitive == null || primitive.unbox(value) == primitive.unbox(previous);
    }

    private static boolean isCopyOf(@Nullable Object previous, Object value) {
        return previous instanceof Node node && node.origin == value;
    }

    private Object leaf(Object value) {
        fresh += opening ? 0 : leafBytes.applyAsLong(value);
        return value;
    }

    /** Null for a leaf. */
    private @Nullable ValueShape shapeToCopy(Object value, Kind kind) {
        if (kind instanceof Kind.Atom
                || kind instanceof Kind.Reference
                || kind instanceof Kind.Constant
                || catalog.sharedObjects().isShared(value)) {
            return null;
        } else if (kind instanceof Kind.Mutable mutable) {
            return mutable.shape();
        } else if (kind instanceof Kind.Lambda lambda) {
            for (Member member : lambda.captured()) {
                Object captured = member.get(value);
                if (captured != null && shapeToCopy(captured, catalog.kindOf(captured.getClass())) != null) {
                    throw new Refusal("is a lambda that captures a mutable "
                            + captured.getClass().getSimpleName() + ": mark it shared or derived");
                }
            }
            return null;
        } else if (opening && ((Kind.Unsupported) kind).ifImmutable() != null) {
            return ((Kind.Unsupported) kind).ifImmutable();
        }
        throw refusal(kind);
    }

    private static Refusal refusal(Kind kind) {
        return new Refusal(
                kind instanceof Kind.Unsupported unsupported
                        ? unsupported.reason()
                        : "is a lambda: mark it shared or derived");
    }

    private Node node(Object value, ValueShape shape, @Nullable Object previous, int depth) {
        if (depth > MAX_DEPTH) {
            throw new Refusal("is nested more than " + MAX_DEPTH + " objects deep: hold a long chain in a list, or"
                    + " mark what leads out of the game's state shared or derived");
        }
        remember(value);
        Node before = previous instanceof Node node && node.shape == shape ? node : null;
        int bitMark = parts.bitCount;
        int childMark = parts.childCount;
        long freshMark = fresh;
        shape.read(value, parts);
        int count = parts.childCount - childMark;
        Object origin = depth > 0 && keepOrigins ? value : null;
        boolean same = before != null
                && before.origin == origin
                && before.children.length == count
                && Arrays.equals(before.bits, 0, before.bits.length, parts.bits, bitMark, parts.bitCount);
        for (int i = 0; i < count; i++) {
            Object was = before != null && i < before.children.length ? before.children[i] : null;
            Object frozen = member(shape, i, parts.children[childMark + i], was, depth);
            parts.children[childMark + i] = frozen;
            same &= frozen == was;
        }
        Node node = same ? requireNonNull(before) : copy(shape, origin, bitMark, childMark, fresh - freshMark);
        fresh = freshMark + (same ? 0 : node.freshBytes);
        parts.popTo(bitMark, childMark);
        return node;
    }

    private @Nullable Object member(
            ValueShape shape, int index, @Nullable Object value, @Nullable Object was, int depth) {
        Member member = shape.member(index);
        Treatment treatment = member == null ? Treatment.COPIED : member.treatment();
        if (treatment == Treatment.SHARED || value == null || value == was) {
            return value;
        }
        try {
            return treatment == Treatment.IMMUTABLE ? leaf(value) : child(value, was, depth + 1);
        } catch (Refusal refusal) {
            throw refusal.under(shape.step(index));
        }
    }

    private Node copy(ValueShape shape, @Nullable Object origin, int bitMark, int childMark, long freshBelow) {
        return new Node(
                shape,
                origin,
                bitMark == parts.bitCount ? NO_BITS : Arrays.copyOfRange(parts.bits, bitMark, parts.bitCount),
                childMark == parts.childCount
                        ? NO_CHILDREN
                        : Arrays.copyOfRange(parts.children, childMark, parts.childCount),
                freshBelow);
    }

    private void remember(Object value) {
        if (visited.size() >= FEW) {
            visitedIndex.put(value, visited.size());
        }
        visited.add(value);
    }

    private int indexOf(Object value) {
        for (int i = Math.min(visited.size(), FEW) - 1; i >= 0; i--) {
            if (visited.get(i) == value) {
                return i;
            }
        }
        return visited.size() > FEW ? visitedIndex.getOrDefault(value, -1) : -1;
    }
}
