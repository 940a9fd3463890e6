package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The children of a large container that holds the same few objects over and over, such as a row of tiles. With a byte for
 * each child, comparing the container costs little more than reading it.
 */
@SuppressWarnings("ReferenceEquality")
final class RepeatedChildren {
    private static final int OWN_BYTES = HeapSizes.ofInstance(RepeatedChildren.class) + 2 * HeapSizes.ARRAY_HEADER;

    /** As many different children as a byte can number. */
    static final int MOST = 256;

    /** The different children, and where each first occurs, in ascending order. */
    final @Nullable Object[] different;

    final int[] firstPlaces;

    /** For each child, which of the different ones it is. */
    private final byte[] numbers;

    private RepeatedChildren(@Nullable Object[] different, int[] firstPlaces, byte[] numbers) {
        this.different = different;
        this.firstPlaces = firstPlaces;
        this.numbers = numbers;
    }

    /** Returns null unless each child occurs twice on average, and there are at most {@link #MOST} different ones. */
    static @Nullable RepeatedChildren of(Chunks children) {
        int[] firstPlaces = new int[Math.min(MOST, children.length / 2)];
        short[] slots = new short[2 * MOST]; // open addressing: a child's number plus one
        @Nullable Object[] seen = new Object[firstPlaces.length];
        byte[] numbers = new byte[Math.min(children.length, 4 * MOST)]; // most containers are given up on early
        int count = 0;
        for (int i = 0; i < children.length; i++) {
            Object child = children.reference(i);
            int slot = HashCommon.mix(child instanceof Link link ? link.index() : System.identityHashCode(child));
            for (slot &= slots.length - 1; slots[slot] != 0 && seen[slots[slot] - 1] != child; ) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (count == firstPlaces.length) {
                    return null;
                }
                seen[count] = child;
                firstPlaces[count++] = i;
                slots[slot] = (short) count;
            }
            numbers = i < numbers.length ? numbers : Arrays.copyOf(numbers, children.length);
            numbers[i] = (byte) (slots[slot] - 1);
        }
        return new RepeatedChildren(Arrays.copyOf(seen, count), Arrays.copyOf(firstPlaces, count), numbers);
    }

    /** Whether an array has, for each child, the object that is given under that child's number, of {@link #MOST}. */
    boolean matches(@Nullable Object[] array, @Nullable Object[] byNumber) {
        byte[] own = numbers;
        int mask = byNumber.length - 1; // spares the check of the index
        for (int i = 0; i < own.length; i++) {
            if (byNumber[own[i] & mask] != array[i]) {
                return false;
            }
        }
        return true;
    }

    /** Heap bytes, with a link for each different child. */
    long bytes() {
        return OWN_BYTES
                + (HeapSizes.REFERENCE + Integer.BYTES + Node.LINK_BYTES) * firstPlaces.length
                + HeapSizes.ofArray(numbers.length, 1);
    }
}
