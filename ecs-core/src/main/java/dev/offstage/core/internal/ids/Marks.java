package dev.offstage.core.internal.ids;

import java.util.Arrays;

/** A set of entities that may have changed. It stays empty until somebody starts to watch it. */
public final class Marks {
    private long[] words = new long[0];
    private boolean watched;

    public void watch() {
        watched = true;
    }

    public void mark(int entity) {
        if (watched) {
            int word = entity >> 6;
            if (word >= words.length) {
                words = Arrays.copyOf(words, Math.max(word + 1, 2 * words.length));
            }
            words[word] |= 1L << entity;
        }
    }

    /** The marks of 64 entities, from {@code 64 * index} up. */
    public long word(int index) {
        return index < words.length ? words[index] : 0;
    }

    public void clear(IdBlock block) {
        int to = (int) Math.min(words.length, (block.limit() + 63L) >> 6);
        Arrays.fill(words, Math.min(block.first() >> 6, to), to, 0);
    }
}
