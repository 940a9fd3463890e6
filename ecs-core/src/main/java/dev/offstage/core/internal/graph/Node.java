package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.shape.Parts;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Primitive;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of one mutable object. A child is a {@link Link}, null, or a leaf, which is an immutable or shared
 * object held by reference.
 */
@SuppressWarnings("ReferenceEquality")
final class Node {
    private static final int OWN_BYTES = HeapSizes.ofInstance(Node.class);
    static final long LINK_BYTES = HeapSizes.ofInstance(Link.class);

    /** A container with fewer links than this is not worth searching for repeats. */
    private static final int MANY_LINKS = 32;

    final ValueShape shape;

    /** The object that was copied, which a restore writes into. Null where its identity means nothing. */
    final @Nullable Object origin;

    /** Its primitive fields, or what a container has besides its content. */
    final long[] bits;

    /** The content of a container of primitives. */
    final Chunks elements;

    final Chunks children;

    /** How many of the children are links. */
    final int links;

    /** Null unless it has many links, and few different children. */
    final @Nullable RepeatedChildren repeated;

    Node(ValueShape shape, @Nullable Object origin, long[] bits, Chunks elements, Chunks children) {
        this.shape = shape;
        this.origin = origin;
        this.bits = bits;
        this.elements = elements;
        this.children = children;
        int count = 0;
        for (int i = 0; i < children.count(); i++) {
            for (Object child : (Object[]) children.chunk(i)) {
                count += child instanceof Link ? 1 : 0;
            }
        }
        links = count;
        repeated = count < MANY_LINKS ? null : RepeatedChildren.of(children);
    }

    /**
     * A node of the parts, whose children are frozen already. It shares what it can with an earlier node of the same
     * shape, and is that node if nothing differs. Given a set of fine ranges, it looks at no other elements.
     */
    static Node of(
            ValueShape shape, @Nullable Object origin, Parts parts, @Nullable Node earlier, @Nullable BitSet written) {
        long[] bits = earlier == null ? Parts.NO_BITS : earlier.bits;
        if (!parts.hasBits(bits)) {
            bits = Arrays.copyOf(parts.bits, parts.bitCount);
        }
        Chunks elements = earlier == null ? Chunks.NONE : earlier.elements;
        elements = written != null && elements.length == parts.elementCount
                ? elements.updateWritten(parts.elements, written)
                : elements.update(shape.elementType(), parts.elements, parts.elementCount);
        Chunks children =
                (earlier == null ? Chunks.NONE : earlier.children).update(null, parts.children, parts.childCount);
        boolean same = earlier != null
                && earlier.origin == origin
                && earlier.bits == bits
                && earlier.elements == elements
                && earlier.children == children;
        return earlier != null && same ? earlier : new Node(shape, origin, bits, elements, children);
    }

    /** The bits with the elements packed after them, as a shape takes them. */
    long[] packedBits() {
        Primitive type = elements.type;
        if (type == null) {
            return bits;
        }
        long[] packed = Arrays.copyOf(bits, bits.length + (int) type.words(elements.length));
        for (int i = 0; i < elements.count(); i++) {
            type.pack(
                    elements.chunk(i), elements.sizeOf(i), packed, bits.length + (int) type.words(i << elements.shift));
        }
        return packed;
    }

    /** Heap bytes, without its origin and its leaves, which are the game's. */
    long bytes() {
        long linkBytes = repeated == null ? LINK_BYTES * links : repeated.bytes();
        return ownBytes() + linkBytes + elements.bytes() + children.bytes() + madeBytes();
    }

    /** Those that it does not share with the other. */
    long bytesApartFrom(Node other) {
        return ownBytes()
                + (repeated == null ? 0 : repeated.bytes())
                + elements.bytesApartFrom(other.elements)
                + children.bytesApartFrom(other.children);
    }

    private long madeBytes() {
        return children.length == 0 ? 0 : shape.madeBytes(children.reference(0));
    }

    private long ownBytes() {
        return OWN_BYTES + (bits.length == 0 ? 0 : HeapSizes.ofArray(bits.length, Long.BYTES));
    }
}
