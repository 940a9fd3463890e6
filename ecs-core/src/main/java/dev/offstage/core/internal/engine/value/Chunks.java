package dev.offstage.core.internal.engine.value;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of primitives or references, cut into arrays of a fixed size. A changed copy shares the arrays
 * that did not change, so making it, and finding how it differs, costs little more than the change.
 */
@SuppressWarnings("ReferenceEquality")
final class Chunks {
    /** Smaller chunks make a write cheaper to copy, and a whole array slower to compare. */
    static final int SHIFT = 9;

    static final int SIZE = 1 << SHIFT;
    static final Chunks NONE = new Chunks(null, 0, new Object[0]);

    /** Null for references. */
    final @Nullable Primitive type;

    final int length;

    /** The only chunk, or an array of them all. */
    private final Object data;

    private Chunks(@Nullable Primitive type, int length, Object data) {
        this.type = type;
        this.length = length;
        this.data = data;
    }

    static Chunks of(@Nullable Primitive type, int length, Object[] chunks) {
        return length == 0 ? NONE : new Chunks(type, length, length <= SIZE ? chunks[0] : chunks);
    }

    static Object newArray(@Nullable Primitive type, int length) {
        return type == null ? new Object[length] : Array.newInstance(type.type(), length);
    }

    static Object copyOf(@Nullable Primitive type, Object array, int from, int length) {
        Object copy = newArray(type, length);
        System.arraycopy(array, from, copy, 0, length);
        return copy;
    }

    private static int countFor(int length) {
        return (length + SIZE - 1) >>> SHIFT;
    }

    int count() {
        return countFor(length);
    }

    Object chunk(int index) {
        return length <= SIZE ? data : ((Object[]) data)[index];
    }

    int sizeOf(int chunk) {
        return Math.min(SIZE, length - (chunk << SHIFT));
    }

    /** A new array of its chunks, with room for this many. */
    Object[] chunks(int count) {
        return Arrays.copyOf(length <= SIZE ? new Object[] {data} : (Object[]) data, count);
    }

    @Nullable
    Object reference(int index) {
        return ((Object[]) chunk(index >> SHIFT))[index & (SIZE - 1)];
    }

    long bits(Primitive as, int index) {
        return as.get(chunk(index >> SHIFT), index & (SIZE - 1));
    }

    /** A copy of the start of an array. It is this very sequence if nothing differs. */
    Chunks update(@Nullable Primitive newType, Object array, int newLength) {
        return update(newType, array, newLength, null);
    }

    /** The same, where only these chunks may differ if the length is the same. Null is all of them. */
    Chunks update(@Nullable Primitive newType, Object array, int newLength, @Nullable BitSet written) {
        if (newLength == 0) {
            return NONE;
        } else if (newLength <= SIZE) {
            boolean same = newType == type && newLength == length && holds(0, array);
            return same ? this : new Chunks(newType, newLength, copyOf(newType, array, 0, newLength));
        }
        boolean alike = newType == type && newLength == length;
        Object[] changed = alike ? null : chunks(countFor(newLength));
        for (int i = 0; i < countFor(newLength); i++) {
            int size = Math.min(SIZE, newLength - (i << SHIFT));
            boolean suspect = !alike || written == null || written.get(i);
            if (suspect && (newType != type || sizeOf(i) != size || !holds(i, array))) {
                changed = changed != null ? changed : chunks(count());
                changed[i] = copyOf(newType, array, i << SHIFT, size);
            }
        }
        return changed == null ? this : new Chunks(newType, newLength, changed);
    }

    private boolean holds(int index, Object array) {
        int start = index << SHIFT;
        if (type != null) {
            return type.mismatch(chunk(index), 0, array, start, sizeOf(index)) < 0;
        }
        Object[] own = (Object[]) chunk(index);
        for (int i = 0; i < own.length; i++) {
            if (own[i] != ((Object[]) array)[start + i]) {
                return false;
            }
        }
        return true;
    }

    /** Writes the elements into an array that holds {@code present} now, which may be {@link #NONE} if that is not known. */
    void copyTo(Object array, Chunks present) {
        for (int i = 0; i < count(); i++) {
            if (i >= present.count() || present.chunk(i) != chunk(i)) {
                System.arraycopy(chunk(i), 0, array, i << SHIFT, sizeOf(i));
            }
        }
    }

    /** The heap bytes that it does not share with the other. */
    long bytesApartFrom(Chunks other) {
        if (this == other || length == 0) {
            return 0;
        }
        int width = type == null ? HeapSizes.REFERENCE : type.width() / Byte.SIZE;
        long bytes = 24 + (length <= SIZE ? 0 : HeapSizes.ofArray(count(), HeapSizes.REFERENCE));
        for (int i = 0; i < count(); i++) {
            bytes += i < other.count() && other.chunk(i) == chunk(i) ? 0 : HeapSizes.ofArray(sizeOf(i), width);
        }
        return bytes;
    }

    long bytes() {
        int width = type == null ? HeapSizes.REFERENCE : type.width() / Byte.SIZE;
        return length <= SIZE
                ? bytesApartFrom(NONE)
                : 48 + (long) length * width + count() * (16L + HeapSizes.REFERENCE);
    }
}
