package dev.offstage.core.internal.graph;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.EncodedShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.shape.jdk.Comparators;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.ref.WeakReference;
import java.util.Comparator;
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

    /** Chooses the objects that are not copied although their classes could be, or are not refused although they cannot. */
    public interface StandIns {
        /** The leaf that stands for the value, or null to treat it as usual. It may throw a {@link Refusal}. */
        @Nullable
        Object standInFor(Object value);

        /** Whether a value that has been copied before may now have a stand-in. */
        default boolean isNoLongerCopied(Object value) {
            return false;
        }
    }

    private final Catalog catalog;
    private final @Nullable StandIns standIns;

    private final GraphMatcher matcher;
    private final boolean opensImmutables;

    /** Weak, because its buffers grow with the largest value that it has met, and only spare allocating them anew. */
    private WeakReference<@Nullable GraphWalk> lastWalk = new WeakReference<>(null);

    public Freezer(Catalog catalog) {
        this(catalog, false, null);
    }

    /** One that asks about each object before it copies it. */
    public Freezer(Catalog catalog, StandIns standIns) {
        this(catalog, false, standIns);
    }

    private Freezer(Catalog catalog, boolean opensImmutables, @Nullable StandIns standIns) {
        this.catalog = catalog;
        this.opensImmutables = opensImmutables;
        this.standIns = standIns;
        matcher = new GraphMatcher(catalog.sharedObjects());
    }

    /** One for {@link #open}. */
    static Freezer forImmutables(Catalog catalog) {
        return new Freezer(catalog, true, null);
    }

    /**
     * A graph, or the value itself if it is null or a leaf.
     *
     * @param previous what this returned for the field before
     * @param owner what a reference back to the component looks like
     */
    public @Nullable Object freeze(
            @Nullable Object value, @Nullable Object previous, @Nullable Object owner, Origins origins) {
        if (value != null && value == owner) {
            return Link.OWNER;
        } else if (value == null || Atoms.same(value, previous)) {
            return value == null ? null : previous;
        } else if (previous instanceof Graph graph
                && origins == Origins.ALL
                && graph.isOfPrimitiveArray(value)
                && isStillCopied(value)
                && !catalog.sharedObjects().hasInstanceOf(value.getClass())) {
            return graph.withPresentElements();
        }
        Object ref = standInFor(value);
        if (ref != null) {
            return ref.equals(previous) ? previous : ref;
        }
        ValueShape shape = shapeToCopy(value);
        if (shape == null) {
            return value;
        }
        Graph before = previous instanceof Graph graph ? graph : Graph.EMPTY;

        return walk().copy(value, shape, before, owner, origins);
    }

    /** Whether {@link #freeze} would surely return this very graph for its origin. It is quick, and may say no. */
    public boolean isSurelyUnchanged(Graph graph, Object owner) {
        return isStillCopied(graph.origin()) && matcher.matches(graph, owner);
    }

    private boolean isStillCopied(@Nullable Object value) {
        return standIns == null || value == null || !standIns.isNoLongerCopied(value);
    }

    /** Copies the object even if it is shared, as a tracked one is. */
    public Graph freezeTracked(Object value, @Nullable Object previous) {
        ValueKind kind = catalog.kindOf(value.getClass());
        if (!(kind instanceof ValueKind.Mutable mutable) || mutable.shape() instanceof EncodedShape) {
            throw new Refusal(
                    kind instanceof ValueKind.Unsupported unsupported
                            ? unsupported.reason()
                            : "is shared, or cannot be restored in place: track a getter and a setter of the field that holds it");
        }
        Graph before = previous instanceof Graph graph ? graph : Graph.EMPTY;
        Graph graph = walk().copy(value, mutable.shape(), before, null, Origins.ALL);
        if (before != Graph.EMPTY && graph.node(0) != before.node(0) && before.origin() == value) {
            mutable.shape().requireRestorable(value, before.node(0).bits, graph.node(0).bits, true);
        }
        return graph;
    }

    /** Copies a component even if an entity has it. */
    public Graph freezeComponent(Component component) {
        return walk().copy(component, requireShape(component), Graph.EMPTY, null, Origins.ALL);
    }

    /** Takes an immutable value apart, down to atoms, shared objects and values that are marked immutable themselves. */
    Graph open(Object value) {
        return walk().copy(value, requireShape(value), Graph.EMPTY, null, Origins.NONE);
    }

    private ValueShape requireShape(Object value) {
        ValueShape shape = catalog.shapeOf(value.getClass());
        if (shape == null) {
            throw refusal(catalog.kindOf(value.getClass()));
        }
        return shape;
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
        ValueKind kind = catalog.kindOf(value.getClass());
        if (kind instanceof ValueKind.Reference && value instanceof Comparator && readsComponent(value)) {
            throw new Refusal(
                    "is a composed comparator that reads a component, and would go on reading the old one when its"
                            + " entity is brought back: write it as a plain lambda, (a, b) -> ...");
        }
        if (kind instanceof ValueKind.Atom
                || kind instanceof ValueKind.Reference
                || kind instanceof ValueKind.Constant
                || catalog.sharedObjects().isShared(value)) {
            return null;
        } else if (kind instanceof ValueKind.Mutable mutable) {
            return mutable.shape();
        } else if (kind instanceof ValueKind.Lambda lambda) {
            for (Member member : lambda.shape().captured()) {
                Object captured = member.get(value);
                if (captured != null && shapeToCopy(captured) != null) {
                    return lambda.shape();
                }
            }
            return null;
        } else if (opensImmutables && ((ValueKind.Unsupported) kind).ifImmutable() != null) {
            return ((ValueKind.Unsupported) kind).ifImmutable();
        }
        throw refusal(kind);
    }

    /** The leaf for an entity's component or the like, or null. What an immutable value holds is a part of it in any case. */
    @Nullable
    Object standInFor(Object value) {
        ComponentRef ref = opensImmutables ? null : catalog.refTo(value);
        return ref != null || standIns == null ? ref : standIns.standInFor(value);
    }

    Object originOf(Object live) {
        return catalog.originOf(live);
    }

    private boolean readsComponent(Object comparator) {
        return Platform.isJdk(comparator.getClass())
                && !catalog.sharedObjects().isShared(comparator)
                && Comparators.capturesComponent(comparator);
    }

    private static Refusal refusal(ValueKind kind) {
        return new Refusal(
                kind instanceof ValueKind.Unsupported unsupported
                        ? unsupported.reason()
                        : "is a lambda: mark it shared or derived");
    }
}
