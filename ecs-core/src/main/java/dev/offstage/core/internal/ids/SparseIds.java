package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** A set of ids as bits. Listing and clearing it cost what it holds, however high the ids are. */
public final class SparseIds {
    private long[] words = {};

    /** A bit for each word that may have bits set. */
    private long[] used = {};

    private int size;

    public int size() {
        return size;
    }

    public boolean contains(int id) {
        return id >>> 6 < words.length && (words[id >>> 6] & 1L << id) != 0;
    }

    /** Returns whether it is new. */
    public boolean add(int id) {
        int word = id >> 6;
        if (word >= words.length) {
            growTo(word);
        }
        long bits = words[word];
        if ((bits & 1L << id) != 0) {
            return false;
        }
        words[word] = bits | 1L << id;
        used[word >> 6] |= 1L << word;
        size++;
        return true;
    }

    void addWord(int word, long bits) {
        if (word >= words.length) {
            growTo(word);
        }
        size += Long.bitCount(bits & ~words[word]);
        words[word] |= bits;
        used[word >> 6] |= 1L << word;
    }

    private void growTo(int word) {
        used = Arrays.copyOf(used, 2 * (word / 64 + 1));
        words = Arrays.copyOf(words, 64 * used.length);
    }

    public void addAll(SparseIds other) {
        for (int i = 0; other.size > 0 && i < other.used.length; i++) {
            for (long group = other.used[i]; group != 0; group &= group - 1) {
                int word = i << 6 | Long.numberOfTrailingZeros(group);
                addWord(word, other.words[word]);
            }
        }
    }

    public void remove(int id) {
        if (contains(id)) {
            words[id >> 6] &= ~(1L << id);
            size--;
        }
    }

    public void clear() {
        for (int i = 0; size > 0; i++) {
            for (long group = used[i]; group != 0; group &= group - 1) {
                int word = i << 6 | Long.numberOfTrailingZeros(group);
                size -= Long.bitCount(words[word]);
                words[word] = 0;
            }
            used[i] = 0;
        }
    }

    /** Writes the ids in ascending order to every {@code stride}th place of an array that has room for them. */
    public void list(int[] out, int stride) {
        for (int i = 0, at = 0; at < size * stride; i++) {
            for (long group = used[i]; group != 0; group &= group - 1) {
                int word = i << 6 | Long.numberOfTrailingZeros(group);
                for (long bits = words[word]; bits != 0; bits &= bits - 1, at += stride) {
                    out[at] = word << 6 | Long.numberOfTrailingZeros(bits);
                }
            }
        }
    }

    /** Fills a list with the ids that belong to a block, in ascending order. */
    public void list(IdBlock block, IntArrayList out) {
        out.size(size);
        int[] ids = out.elements();
        list(ids, 1);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            ids[kept] = ids[i];
            kept += block.contains(ids[i]) ? 1 : 0;
        }
        out.size(kept);
    }
}
