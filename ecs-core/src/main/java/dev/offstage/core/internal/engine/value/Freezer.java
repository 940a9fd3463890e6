package dev.offstage.core.internal.engine.value;

import com.artemis.Component;
import java.lang.ref.WeakReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is copied, what is held by reference and what is refused, and copies values into {@link Graph}s. Given
 * the previous copy, it shares whatever has not changed with it, and for an unchanged value it returns that copy.
 */
@SuppressWarnings("ReferenceEquality")
public final class Freezer {
    /** Which nodes remember the objects that they are copies of. */
    public enum Origins {
        ALL,
        BELOW_ROOT,
        NONE
    }

    private final Catalog catalog;
    private final Predicate<Component> isAttached;
    private final boolean opensImmutables;

    /** Weak, because its buffers grow with the largest value that it has met, and only spare allocating them anew. */
    private WeakReference<@Nullable GraphWalk> lastWalk = new WeakReference<>(null);

    public Freezer(Catalog catalog, Predicate<Component> isAttached) {
        this(catalog, isAttached, false);
    }

    private Freezer(Catalog catalog, Predicate<Component> isAttached, boolean opensImmutables) {
        this.catalog = catalog;
        this.isAttached = isAttached;
        this.opensImmutables = opensImmutables;
    }

    /** One for {@link #open}. */
    static Freezer forImmutables(Catalog catalog) {
        return new Freezer(catalog, component -> false, true);
    }

    /**
     * A graph, or the value itself if it is null or a leaf.
     *
     * @param previous what this gave for the field before
     * @param owner what a reference back to the component looks like
     */
    public @Nullable Object freeze(
            @Nullable Object value, @Nullable Object previous, @Nullable Object owner, Origins origins) {
        if (value == null || Atoms.same(value, previous)) {
            return value == null ? null : previous;
        } else if (value == owner) {
            return Link.OWNER;
        }
        ValueShape shape = shapeToCopy(value);
        if (shape == null) {
            return value;
        }
        Graph before = previous instanceof Graph graph ? graph : Graph.EMPTY;
        if (before == Graph.EMPTY || before.origin() != value) {
            requireUnattached(value);
        }
        return walk().copy(value, shape, before, owner, origins);
    }

    /** Copies the object even if it is shared, as a tracked one is. */
    public Graph freezeTracked(Object value, @Nullable Object previous) {
        Kind kind = catalog.kindOf(value.getClass());
        if (!(kind instanceof Kind.Mutable mutable)) {
            throw new Refusal(
                    kind instanceof Kind.Unsupported unsupported
                            ? unsupported.reason()
                            : "is shared or never changes: track a getter and a setter of the field that holds it");
        }
        Graph before = previous instanceof Graph graph ? graph : Graph.EMPTY;
        return walk().copy(value, mutable.shape(), before, null, Origins.ALL);
    }

    /** Takes an immutable value apart, down to atoms, shared objects and values that are marked immutable themselves. */
    Graph open(Object value) {
        ValueShape shape = catalog.shapeOf(value.getClass());
        if (shape == null) {
            throw refusal(catalog.kindOf(value.getClass()));
        }
        return walk().copy(value, shape, Graph.EMPTY, null, Origins.NONE);
    }

    private GraphWalk walk() {
        GraphWalk walk = lastWalk.get();
        if (walk == null) {
            walk = new GraphWalk(this, catalog.sharedObjects());
            lastWalk = new WeakReference<>(walk);
        }
        return walk;
    }

    /** Null for a leaf. */
    @Nullable
    ValueShape shapeToCopy(Object value) {
        Kind kind = catalog.kindOf(value.getClass());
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
                if (captured != null && shapeToCopy(captured) != null) {
                    throw new Refusal("is a lambda that captures a mutable "
                            + captured.getClass().getSimpleName() + ": mark it shared or derived");
                }
            }
            return null;
        } else if (opensImmutables && ((Kind.Unsupported) kind).ifImmutable() != null) {
            return ((Kind.Unsupported) kind).ifImmutable();
        }
        throw refusal(kind);
    }

    /** For an object that the previous copy did not have. */
    void requireUnattached(Object value) {
        if (value instanceof Component component && isAttached.test(component)) {
            throw new Refusal("is a component of an entity, and would go stale when a rewind brings that entity back:"
                    + " hold the entity's id instead, or mark the field derived");
        }
    }

    private static Refusal refusal(Kind kind) {
        return new Refusal(
                kind instanceof Kind.Unsupported unsupported
                        ? unsupported.reason()
                        : "is a lambda: mark it shared or derived");
    }
}
