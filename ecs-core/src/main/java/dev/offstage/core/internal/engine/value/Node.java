package dev.offstage.core.internal.engine.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A frozen object: an immutable copy of one mutable object. A child is another node, a {@link Link}, null, or a leaf,
 * which is an immutable or shared object held by reference.
 */
public final class Node {
    /**
     * Refers to an object met before in the same graph, by its place in the order of visits.
     *
     * @param index -1 for the component or tracked object that the graph hangs from
     */
    public record Link(int index) {
        public static final Link OWNER = new Link(-1);
    }

    private static final int OVERHEAD = 72;

    public final ValueShape shape;

    /** The object that was copied, which a restore writes into. Null at the root, whose origin is kept beside it. */
    public final @Nullable Object origin;

    public final long[] bits;
    public final @Nullable Object[] children;

    /** Estimated heap bytes of this node and those below it. */
    public final long bytes;

    /** The part of {@link #bytes} that is not shared with the copy before, plus that of leaves which it lacked. */
    public final long freshBytes;

    private int hash;

    public Node(ValueShape shape, @Nullable Object origin, long[] bits, @Nullable Object[] children, long freshBelow) {
        this.shape = shape;
        this.origin = origin;
        this.bits = bits;
        this.children = children;
        // Twice the payload, because the node may be all that keeps its origin alive.
        long own = OVERHEAD + 2 * (16 + 8L * bits.length + 4L * children.length);
        long below = 0;
        for (Object child : children) {
            below += child instanceof Node node ? node.bytes : 0;
        }
        bytes = own + below;
        freshBytes = own + freshBelow;
    }

    /** Equal content, and the very same objects below. Good for sharing copies, not for comparing worlds. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Node node)
                || node.shape != shape
                || node.origin != origin
                || node.children.length != children.length
                || !Arrays.equals(node.bits, bits)) {
            return false;
        }
        for (int i = 0; i < children.length; i++) {
            if (node.children[i] != children[i]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            int mixed = Arrays.hashCode(bits);
            for (Object child : children) {
                mixed = 31 * mixed + System.identityHashCode(child);
            }
            hash = mixed;
        }
        return hash;
    }
}
