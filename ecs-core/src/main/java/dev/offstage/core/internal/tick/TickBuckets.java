package dev.offstage.core.internal.tick;

import java.util.Arrays;

/**
 * The storage of a timing wheel: a ring of buckets, one for each tick of a lap, that hold entries of a few {@code long}s.
 * A bucket is a chain of chunks from one pool, so once warm it allocates nothing.
 */
public final class TickBuckets {
    /** The entries in a chunk. */
    private static final int CHUNK = 32;

    private final int width;

    /** For each bucket, the index after its newest entry, or 0. The pool's first chunk is never used. */
    private final int[] ends;

    /** A bit for each bucket that has entries. */
    private final long[] used;

    /** For a chunk in use, where the chunk before it ends. For a free one, the next free one. */
    private int[] links = new int[8];

    private long[] words;
    private long[] taken;
    private int chunks = 1;
    private int freeChunk;
    private int size;

    /**
     * Makes empty buckets.
     *
     * @param lap how many ticks have a bucket of their own: a power of two, from 64
     * @param width the words in an entry
     */
    public TickBuckets(int lap, int width) {
        this.width = width;
        ends = new int[lap];
        used = new long[lap / Long.SIZE];
        words = new long[links.length * CHUNK * width];
        taken = new long[CHUNK * width];
    }

    public int size() {
        return size;
    }

    /** The array that {@link #add} returns offsets into. Ask after adding, which may replace it. */
    public long[] words() {
        return words;
    }

    /** Adds an entry to a tick's bucket, and returns its offset for the caller to fill. */
    public int add(long tick) {
        int bucket = bucketOf(tick);
        int entry = ends[bucket];
        if (entry % CHUNK == 0) {
            entry = addChunk(bucket);
        }
        ends[bucket] = entry + 1;
        size++;
        return entry * width;
    }

    /** Removes an entry by moving its bucket's newest into its place. If it is the newest, its words stay as they are. */
    public void remove(long tick, int offset) {
        int bucket = bucketOf(tick);
        int newest = ends[bucket] - 1;
        System.arraycopy(words, newest * width, words, offset, width);
        setEnd(bucket, newest % CHUNK == 0 ? release(newest / CHUNK) : newest);
        size--;
    }

    /** Empties a tick's bucket into {@link #taken}, oldest entry first, and returns how many it had. */
    public int take(long tick) {
        return size == 0 || ends[bucketOf(tick)] == 0 ? 0 : drain(bucketOf(tick));
    }

    private int drain(int bucket) {
        int count = 0;
        for (int end = ends[bucket]; end != 0; end = links[(end - 1) / CHUNK]) {
            count += (end - 1) % CHUNK + 1;
        }
        if (count * width > taken.length) {
            taken = new long[2 * count * width];
        }
        for (int end = ends[bucket], left = count; end != 0; end = release((end - 1) / CHUNK)) {
            int entries = (end - 1) % CHUNK + 1;
            left -= entries;
            System.arraycopy(words, (end - entries) * width, taken, left * width, entries * width);
        }
        setEnd(bucket, 0);
        size -= count;
        return count;
    }

    /** The entries that were last taken, from offset 0. Adding others leaves them alone. */
    public long[] taken() {
        return taken;
    }

    /** The first tick after {@code now} whose bucket has entries, or {@link Scheduled#NEVER}. */
    public long nextAfter(long now) {
        for (long tick = now + 1; size > 0; tick = (tick | (Long.SIZE - 1)) + 1) {
            long ahead = used[bucketOf(tick) / Long.SIZE] >>> tick;
            if (ahead != 0) {
                return tick + Long.numberOfTrailingZeros(ahead);
            }
        }
        return Scheduled.NEVER;
    }

    public void clear() {
        Arrays.fill(ends, 0);
        Arrays.fill(used, 0);
        chunks = 1;
        freeChunk = 0;
        size = 0;
    }

    private int bucketOf(long tick) {
        return (int) tick & (ends.length - 1);
    }

    private void setEnd(int bucket, int end) {
        ends[bucket] = end;
        if (end == 0) {
            used[bucket / Long.SIZE] &= ~(1L << bucket);
        }
    }

    /** Returns the index of the new chunk's first entry. */
    private int addChunk(int bucket) {
        int chunk = freeChunk;
        if (chunk != 0) {
            freeChunk = links[chunk];
        } else {
            chunk = chunks++;
            if (chunk == links.length) {
                grow();
            }
        }
        links[chunk] = ends[bucket];
        used[bucket / Long.SIZE] |= 1L << bucket;
        return chunk * CHUNK;
    }

    private void grow() {
        links = Arrays.copyOf(links, 2 * links.length);
        words = Arrays.copyOf(words, 2 * words.length);
    }

    /** Frees a chunk, and returns where the one before it ends. */
    private int release(int chunk) {
        int before = links[chunk];
        links[chunk] = freeChunk;
        freeChunk = chunk;
        return before;
    }
}
