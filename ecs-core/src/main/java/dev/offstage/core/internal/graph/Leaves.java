package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.Treatment;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Inspects the leaves of graphs, which are the values held by reference, and caches the hashes of immutable ones. */
public final class Leaves {
    private static final int CACHE_SLOTS = 1 << 14;

    /** What is known of an immutable value. It does not keep the value alive. */
    static final class Summary extends WeakReference<Object> {
        long hash;
        boolean hashed;

        Summary(Object value) {
            super(value);
        }
    }

    private final Catalog catalog;
    private final Freezer opener;
    private @Nullable Summary[] cache = new @Nullable Summary[0];

    public Leaves(Catalog catalog) {
        this.catalog = catalog;
        opener = Freezer.forImmutables(catalog);
    }

    /** Another that remembers nothing yet, for hashes of another kind. */
    Leaves withOwnCache() {
        return new Leaves(catalog);
    }

    /** Whether the leaf is known by its key rather than by its content. */
    public boolean isShared(Object leaf, Treatment treatment) {
        ValueKind kind = catalog.kindOf(leaf.getClass());
        return !(kind instanceof ValueKind.Atom)
                && (treatment == Treatment.SHARED
                        || kind instanceof ValueKind.Reference
                        || kind instanceof ValueKind.Lambda
                        || catalog.sharedObjects().isShared(leaf));
    }

    /** The shared object's key, or else a name that is the same for its like in every run. */
    String nameOf(Object shared) {
        String key = catalog.sharedObjects().keyOf(shared);
        if (key != null) {
            return key;
        }
        return Platform.isLambda(shared.getClass()) || shared instanceof OwnLambda
                ? "a lambda"
                : "a shared " + SavedNames.of(shared.getClass());
    }

    public static boolean isAtom(Object leaf) {
        return Atoms.isAtom(leaf.getClass());
    }

    /** The content of an immutable leaf. */
    Graph open(Object immutable) {
        return opener.open(immutable);
    }

    @SuppressWarnings("ReferenceEquality")
    Summary summaryOf(Object immutable) {
        if (cache.length == 0) {
            cache = new @Nullable Summary[CACHE_SLOTS];
        }
        int slot = System.identityHashCode(immutable) & (CACHE_SLOTS - 1);
        Summary summary = cache[slot];
        if (summary == null || summary.get() != immutable) {
            summary = new Summary(immutable);
            cache[slot] = summary;
        }
        return summary;
    }
}
