package dev.offstage.core.internal.engine.value;

import com.artemis.Entity;
import java.lang.ref.WeakReference;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Looks into the values that are held by reference, and remembers the hash and size of immutable ones. */
public final class Leaves {
    private static final int CACHE_SLOTS = 1 << 14;

    /** What is known of an immutable value. It does not keep the value alive. */
    static final class Summary extends WeakReference<Object> {
        long bytes = -1;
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
        opener = new Freezer(catalog, component -> false);
    }

    /** Whether the leaf is known by its key rather than by its content. */
    public boolean isShared(Object leaf, Treatment treatment) {
        Kind kind = catalog.kindOf(leaf.getClass());
        return !(kind instanceof Kind.Atom)
                && (treatment == Treatment.SHARED
                        || kind instanceof Kind.Reference
                        || kind instanceof Kind.Lambda
                        || catalog.sharedObjects().isShared(leaf));
    }

    /** The shared object's key, or else a name that is the same for its like in every run. */
    String nameOf(Object shared) {
        String key = catalog.sharedObjects().keyOf(shared);
        if (key != null) {
            return key;
        }
        return shared.getClass().isHidden()
                ? "a lambda"
                : "a shared " + shared.getClass().getName();
    }

    public static boolean isAtom(Object leaf) {
        return Atoms.isAtom(leaf.getClass());
    }

    /** The content of an immutable leaf. */
    public Node open(Object immutable) {
        return opener.open(immutable);
    }

    /** Estimated heap bytes that holding the leaf keeps alive. Shared objects belong to the game and weigh nothing. */
    public long bytes(Object leaf) {
        return bytes(leaf, Treatment.COPIED, 0);
    }

    /** The same for the leaf in a field with this treatment. */
    public long bytes(Object leaf, Treatment treatment) {
        return bytes(leaf, treatment, 0);
    }

    private long bytes(Object leaf, Treatment treatment, int depth) {
        if (leaf instanceof Node.Link) {
            return 16;
        } else if (leaf instanceof String text) {
            return 48 + 2L * text.length();
        } else if (leaf instanceof BigInteger number) {
            return 64L + number.bitLength() / 8;
        } else if (isAtom(leaf)) {
            return leaf instanceof Enum || leaf instanceof Entity || leaf instanceof Class ? 0 : 32;
        } else if (isShared(leaf, treatment) || depth > Freezer.MAX_DEPTH) {
            return leaf.getClass().isHidden() ? 24 : 0;
        }
        Summary summary = summaryOf(leaf);
        if (summary.bytes < 0) {
            summary.bytes = 0; // immutable values may refer to each other
            try {
                summary.bytes = bytesBelow(open(leaf), depth);
            } catch (Refusal opaque) {
                summary.bytes = 64; // history can hold what it cannot look into
            }
        }
        return summary.bytes;
    }

    private long bytesBelow(Node node, int depth) {
        long bytes = 24 + 8L * node.bits.length + 4L * node.children.length;
        for (int i = 0; i < node.children.length; i++) {
            Object child = node.children[i];
            if (child instanceof Node below) {
                bytes += bytesBelow(below, depth + 1);
            } else if (child != null && !(child instanceof Node.Link)) {
                bytes += bytes(child, treatmentOf(node, i), depth + 1);
            }
        }
        return bytes;
    }

    public static Treatment treatmentOf(Node node, int child) {
        Member member = node.shape.member(child);
        return member == null ? Treatment.COPIED : member.treatment();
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
