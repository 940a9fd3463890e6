package dev.offstage.core.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.Primitive;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * Makes a changed copy of some {@link Chunks}. Overwriting an element copies its chunk, once. The first insertion or
 * removal copies everything into a gap buffer, after which each costs its distance from the one before.
 */
@SuppressWarnings("ReferenceEquality")
final class ChunkEditor {
    final @Nullable Primitive type;
    private final Chunks base;
    private int length;
    private Object @Nullable [] chunks;
    private @Nullable Object buffer;
    private int gapStart;
    private int gapSize;

    /** A base of another type counts as empty. */
    ChunkEditor(Chunks base, @Nullable Primitive type) {
        this.base = base.type == type ? base : Chunks.NONE;
        this.type = type;
        length = this.base.length;
    }

    int length() {
        return length;
    }

    @Nullable
    Object reference(int index) {
        return ((Object[]) arrayOf(index))[placeOf(index)];
    }

    void setReference(int index, @Nullable Object value) {
        ((@Nullable Object[]) ownArrayOf(index))[placeOf(index)] = value;
    }

    long bits(int index) {
        return requireNonNull(type).get(arrayOf(index), placeOf(index));
    }

    void setBits(int index, long bits) {
        requireNonNull(type).set(ownArrayOf(index), placeOf(index), bits);
    }

    private int placeOf(int index) {
        return buffer == null ? base.placeOf(index) : index < gapStart ? index : index + gapSize;
    }

    private Object arrayOf(int index) {
        if (buffer != null) {
            return buffer;
        }
        return chunks != null ? chunks[index >> base.shift] : base.chunk(index >> base.shift);
    }

    private Object ownArrayOf(int index) {
        int chunk = index >> base.shift;
        if (buffer == null && arrayOf(index) == base.chunk(chunk)) {
            chunks = chunks != null ? chunks : base.chunks(base.count());
            chunks[chunk] = Chunks.copyOf(type, chunks[chunk], 0, base.sizeOf(chunk));
        }
        return arrayOf(index);
    }

    /** Takes elements out at a place, and makes room for others there. The caller has to set each of those. */
    void splice(int at, int removed, int added) {
        if (removed == added) {
            return;
        }
        if (buffer == null || added - removed > gapSize) {
            grow(length + added + length / 2 + 1);
        }
        moveGap(at + removed);
        gapStart += added - removed;
        gapSize -= added - removed;
        length += added - removed;
    }

    private void grow(int capacity) {
        Object larger = Chunks.newArray(type, capacity);
        if (buffer == null) {
            build().copyTo(larger, Chunks.NONE);
        } else {
            moveGap(length);
            System.arraycopy(buffer, 0, larger, 0, length);
        }
        buffer = larger;
        gapStart = length;
        gapSize = Array.getLength(larger) - length;
    }

    private void moveGap(int to) {
        Object array = requireNonNull(buffer);
        if (to < gapStart) {
            System.arraycopy(array, to, array, to + gapSize, gapStart - to);
        } else {
            System.arraycopy(array, gapStart + gapSize, array, gapStart, to - gapStart);
        }
        gapStart = to;
    }

    /** Ends the editing. */
    Chunks build() {
        if (buffer == null) {
            return chunks == null ? base : base.with(chunks);
        }
        moveGap(length);
        return base.update(type, requireNonNull(buffer), length);
    }
}
