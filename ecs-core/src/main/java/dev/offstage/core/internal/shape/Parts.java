package dev.offstage.core.internal.shape;

import dev.offstage.core.internal.platform.ArrayRanges;
import dev.offstage.core.internal.types.Atoms;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a {@link ValueShape} takes one object apart into. It is reused from object to object. */
@SuppressWarnings("ReferenceEquality")
public final class Parts {
    public static final long[] NO_BITS = {};

    public long[] bits = new long[4];
    public int bitCount;

    /** The object's own array of primitives, of which the first {@link #elementCount} are its content. */
    public Object elements = NO_BITS;

    public int elementCount;

    public @Nullable Object[] children = new @Nullable Object[4];

    public int childCount;

    /** The bits of an earlier copy of this very object, or none. They spare a shape finding out what cannot change. */
    long[] earlierBits = NO_BITS;

    /** Takes an object apart, in place of the last. */
    public Parts read(ValueShape shape, Object object, long[] earlier) {
        clear();
        earlierBits = earlier;
        shape.read(object, this);
        return this;
    }

    public void clear() {
        Arrays.fill(children, 0, childCount, null);
        elements = NO_BITS;
        bitCount = 0;
        elementCount = 0;
        childCount = 0;
    }

    public void bits(long value) {
        if (bitCount == bits.length) {
            bits = Arrays.copyOf(bits, 2 * bitCount);
        }
        bits[bitCount++] = value;
    }

    /** The first elements of an array, which are children if they are references. */
    void content(Object array, int length) {
        if (array instanceof Object[] references) {
            if (childCount + length > children.length) {
                children = Arrays.copyOf(children, Math.max(childCount + length + 1, 2 * children.length));
            }
            System.arraycopy(references, 0, children, childCount, length);
            childCount += length;
        } else {
            elements = array;
            elementCount = length;
        }
    }

    void child(@Nullable Object value) {
        if (childCount == children.length) {
            children = Arrays.copyOf(children, 2 * childCount);
        }
        children[childCount++] = value;
    }

    public boolean hasBits(long[] others) {
        return others.length == bitCount && ArrayRanges.equal(others, 0, bits, 0, bitCount);
    }

    public boolean hasChildren(@Nullable Object[] others) {
        for (int i = 0; others.length == childCount && i < childCount; i++) {
            if (!Atoms.same(children[i], others[i])) {
                return false;
            }
        }
        return others.length == childCount;
    }
}
