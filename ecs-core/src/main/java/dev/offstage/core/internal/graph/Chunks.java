package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.platform.ArrayRanges;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Primitive;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of primitives or references, cut into arrays of one size. A changed copy shares the arrays
 * that did not change, so making it, and finding how it differs, costs little more than the change.
 */
@SuppressWarnings("ReferenceEquality")
final class Chunks {
    private static final int OWN_BYTES = HeapSizes.ofInstance(Chunks.class);

    /** Shifts: a chunk has two to that power of elements. Coarse ones are quick to compare, fine ones to copy. */
    static final int COARSE = 10;

    static final int FINE = 6;

    static final Chunks NONE = new Chunks(null, COARSE, 0, new Object[0], null);
    static final Chunks NONE_FINE = new Chunks(null, FINE, 0, new Object[0], null);

    /** Null for references. */
    final @Nullable Primitive type;

    final int shift;
    final int length;

    /** The only chunk, or an array of them all. */
    private final Object data;

    /** False only if no element is a NaN. Without those, the JDK's vectorized comparison of floats tells every bit apart. */
    private final boolean mayHaveNaN;

    /** @param earlier a sequence with which it may share chunks, which then need not be read */
    private Chunks(@Nullable Primitive type, int shift, int length, Object data, @Nullable Chunks earlier) {
        this.type = type;
        this.shift = shift;
        this.length = length;
        this.data = data;
        boolean found = false;
        for (int i = 0; (type == Primitive.FLOAT || type == Primitive.DOUBLE) && !found && i < count(); i++) {
            found = (earlier != null && i < earlier.count() && earlier.chunk(i) == chunk(i))
                    ? earlier.mayHaveNaN
                    : hasNaN(chunk(i));
        }
        mayHaveNaN = found;
    }

    private static boolean hasNaN(Object chunk) {
        boolean found = false;
        if (chunk instanceof float[] floats) {
            for (float value : floats) {
                found |= Float.isNaN(value);
            }
        } else {
            for (double value : (double[]) chunk) {
                found |= Double.isNaN(value);
            }
        }
        return found;
    }

    /** Returns a sequence of the same type and length with other chunks. */
    Chunks with(Object[] chunks) {
        return new Chunks(type, shift, length, isSingle() ? chunks[0] : chunks, this);
    }

    static Object newArray(@Nullable Primitive type, int length) {
        return type == null ? new Object[length] : Array.newInstance(type.type(), length);
    }

    static Object copyOf(@Nullable Primitive type, Object array, int from, int length) {
        return type == null
                ? Arrays.copyOfRange((Object[]) array, from, from + length)
                : type.copyOfRange(array, from, from + length);
    }

    private int countFor(int elements) {
        return (elements + (1 << shift) - 1) >>> shift;
    }

    private boolean isSingle() {
        return length <= 1 << shift;
    }

    int count() {
        return countFor(length);
    }

    Object chunk(int index) {
        return isSingle() ? data : ((Object[]) data)[index];
    }

    int sizeOf(int chunk) {
        return Math.min(1 << shift, length - (chunk << shift));
    }

    /** Where an element is in its chunk. */
    int placeOf(int index) {
        return index & ((1 << shift) - 1);
    }

    /** Reads the start of a chunk, if there is one of that index, to bring it into the cache. */
    int peek(int chunk) {
        return chunk < count() ? Array.getLength(chunk(chunk)) : 0;
    }

    /** How many elements from this one on lie in chunks that the other, which is cut alike, has too. */
    int sharedFrom(int index, Chunks other) {
        int end = index >> shift;
        for (int count = Math.min(count(), other.count()); end < count && chunk(end) == other.chunk(end); ) {
            end++;
        }
        return Math.max(0, Math.min(length, end << shift) - index);
    }

    /** A new array of its chunks, with room for this many. */
    Object[] chunks(int count) {
        return Arrays.copyOf(isSingle() ? new Object[] {data} : (Object[]) data, count);
    }

    @Nullable
    Object reference(int index) {
        return ((Object[]) chunk(index >> shift))[placeOf(index)];
    }

    long bits(Primitive as, int index) {
        return as.get(chunk(index >> shift), placeOf(index));
    }

    /** A copy of the start of an array. It is this very sequence if nothing differs. */
    Chunks update(@Nullable Primitive newType, Object array, int newLength) {
        if (newLength == 0) {
            return length == 0 ? this : shift == FINE ? NONE_FINE : NONE;
        } else if (newLength <= 1 << shift) {
            boolean same = newType == type && newLength == length && holds(0, array);
            return same ? this : new Chunks(newType, shift, newLength, copyOf(newType, array, 0, newLength), null);
        }
        Object[] changed = newType == type && newLength == length ? null : chunks(countFor(newLength));
        for (int i = 0; i < countFor(newLength); i++) {
            int size = Math.min(1 << shift, newLength - (i << shift));
            if (newType != type || sizeOf(i) != size || !holds(i, array)) {
                changed = changed != null ? changed : chunks(count());
                changed[i] = copyOf(newType, array, i << shift, size);
            }
        }
        return changed == null ? this : new Chunks(newType, shift, newLength, changed, this);
    }

    /**
     * The same for an array of its own type and length, which differs at most in some {@link #FINE} ranges. Once it is
     * written that way, a sequence is cut so that a write copies as much of a chunk as of the list of them.
     */
    Chunks updateWritten(Object array, BitSet written) {
        Object[] changed = null;
        int step = shift - FINE;
        for (int at = written.nextSetBit(0);
                at >= 0 && at >> step < count();
                at = written.nextSetBit(((at >> step) + 1) << step)) {
            int i = at >> step;
            if (!holds(i, array)) {
                changed = changed != null ? changed : chunks(count());
                changed[i] = copyOf(type, array, i << shift, sizeOf(i));
            }
        }
        return changed == null
                ? this
                : with(changed).cut(Math.max(FINE, (32 - Integer.numberOfLeadingZeros(length)) / 2));
    }

    private Chunks cut(int finer) {
        if (finer >= shift || length <= 1 << finer) {
            return this;
        }
        Object[] chunks = new Object[(length + (1 << finer) - 1) >>> finer];
        for (int i = 0; i < chunks.length; i++) {
            int from = i << finer;
            chunks[i] = copyOf(type, chunk(from >> shift), placeOf(from), Math.min(1 << finer, length - from));
        }
        return new Chunks(type, finer, length, chunks, null);
    }

    /** Whether it has the same content as the start of an array of its own type. */
    boolean holdsAll(Object array, int arrayLength) {
        boolean same = arrayLength == length;
        for (int i = 0; same && i < count(); i++) {
            same = holds(i, array);
        }
        return same;
    }

    private boolean holds(int index, Object array) {
        int start = index << shift;
        if (type == Primitive.FLOAT && !mayHaveNaN) {
            return ArrayRanges.equal((float[]) chunk(index), 0, (float[]) array, start, sizeOf(index));
        } else if (type == Primitive.DOUBLE && !mayHaveNaN) {
            return ArrayRanges.equal((double[]) chunk(index), 0, (double[]) array, start, sizeOf(index));
        } else if (type != null) {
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
                System.arraycopy(chunk(i), 0, array, i << shift, sizeOf(i));
            }
        }
    }

    /** The heap bytes that it does not share with the other. */
    long bytesApartFrom(Chunks other) {
        if (this == other || length == 0) {
            return 0;
        }
        int width = type == null ? HeapSizes.REFERENCE : type.width() / Byte.SIZE;
        long bytes = OWN_BYTES + (isSingle() ? 0 : HeapSizes.ofArray(count(), HeapSizes.REFERENCE));
        for (int i = 0; i < count(); i++) {
            bytes += i < other.count() && other.chunk(i) == chunk(i) ? 0 : HeapSizes.ofArray(sizeOf(i), width);
        }
        return bytes;
    }

    long bytes() {
        int width = type == null ? HeapSizes.REFERENCE : type.width() / Byte.SIZE;
        return isSingle()
                ? bytesApartFrom(NONE)
                : OWN_BYTES
                        + HeapSizes.ARRAY_HEADER
                        + Long.BYTES
                        + (long) length * width
                        + count() * (long) (HeapSizes.ARRAY_HEADER + HeapSizes.REFERENCE);
    }
}
