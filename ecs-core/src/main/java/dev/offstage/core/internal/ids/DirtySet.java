package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of entities that may have changed. It stays empty until somebody starts to watch it. */
public final class DirtySet {
    private long[] words = new long[0];

    /** A bit for each word that has marks, so that few marks among many entities are quick to find. */
    private long[] used = new long[0];

    private boolean watched;
    private @Nullable DirtySet copy;

    public void watch() {
        watched = true;
    }

    /** A new set that gets each mark from now on too, for a second reader. It takes the place of any earlier one. */
    public DirtySet tap() {
        copy = new DirtySet();
        copy.watch();
        return copy;
    }

    public void mark(int entity) {
        if (copy != null) {
            copy.mark(entity);
        }
        markUntapped(entity);
    }

    /** For the first reader's own note of where to look, which says nothing of a write and must not reach a tap. */
    public void markUntapped(int entity) {
        if (watched) {
            int word = entity >> 6;
            if (word >= words.length) {
                used = Arrays.copyOf(used, 2 * (word / 64 + 1));
                words = Arrays.copyOf(words, 64 * used.length);
            }
            words[word] |= 1L << entity;
            used[word >> 6] |= 1L << word;
        }
    }

    /** Appends the block's marked entities, in order. */
    public void list(IdBlock block, IntArrayList out) {
        for (int word = nextUsed(block.first() >> 6, block); word >= 0; word = nextUsed(word + 1, block)) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                out.add(word << 6 | Long.numberOfTrailingZeros(bits));
            }
        }
    }

    public void clear(IdBlock block) {
        for (int word = nextUsed(block.first() >> 6, block); word >= 0; word = nextUsed(word + 1, block)) {
            words[word] = 0;
            used[word >> 6] &= ~(1L << word);
        }
    }

    /** The block's first word with marks from this one on, or -1. */
    private int nextUsed(int from, IdBlock block) {
        long mask = -1L << from;
        for (int i = from >> 6; i < used.length; i++, mask = -1) {
            if ((used[i] & mask) != 0) {
                int word = i << 6 | Long.numberOfTrailingZeros(used[i] & mask);
                return word << 6 < block.limit() ? word : -1;
            }
        }
        return -1;
    }
}
