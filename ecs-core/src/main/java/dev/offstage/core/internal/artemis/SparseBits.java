package dev.offstage.core.internal.artemis;

import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import java.util.Arrays;

/**
 * Stands in for the private bit sets in which Artemis gathers a flush's changes. Artemis scans each of those from end to
 * end several times per flush, so a tick costs more for every idle entity. This one knows where its few bits are.
 *
 * <p>It has storage of its own, and implements only what Artemis and {@link ArtemisHooks} call on those sets.
 */
class SparseBits extends BitVector {
    private long[] words = new long[64];

    /** A bit for each word that may have bits set. */
    private long[] used = new long[1];

    private int count;

    @Override
    public final boolean get(int index) {
        return index >> 6 < words.length && (words[index >> 6] & 1L << index) != 0;
    }

    @Override
    public final boolean unsafeGet(int index) {
        return get(index);
    }

    @Override
    public void unsafeSet(int index) {
        int word = index >> 6;
        if (word >= words.length) {
            used = Arrays.copyOf(used, 2 * (word / 64 + 1));
            words = Arrays.copyOf(words, 64 * used.length);
        }
        count += (int) (~words[word] >>> index) & 1;
        words[word] |= 1L << index;
        used[word >> 6] |= 1L << word;
    }

    @Override
    public final void unsafeClear(int index) {
        if (get(index)) {
            words[index >> 6] &= ~(1L << index);
            count--;
        }
    }

    @Override
    public boolean isEmpty() {
        return count == 0;
    }

    @Override
    public final void clear() {
        for (int i = 0; count > 0; i++) {
            for (long group = used[i]; group != 0; group &= group - 1) {
                int word = i << 6 | Long.numberOfTrailingZeros(group);
                count -= Long.bitCount(words[word]);
                words[word] = 0;
            }
            used[i] = 0;
        }
    }

    @Override
    public IntBag toIntBag(IntBag out) {
        return list(out, 1);
    }

    /** Lists the bits in order, at every {@code stride}th place of the bag. */
    final IntBag list(IntBag out, int stride) {
        int size = count * stride;
        out.ensureCapacity(size);
        out.setSize(size);
        int[] data = out.getData();
        for (int i = 0, at = 0; at < size; i++) {
            for (long group = used[i]; group != 0; group &= group - 1) {
                int word = i << 6 | Long.numberOfTrailingZeros(group);
                for (long bits = words[word]; bits != 0; bits &= bits - 1, at += stride) {
                    data[at] = word << 6 | Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return out;
    }
}
