package dev.offstage.history.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The kept ticks in order, each with its delta and the time at which it ended. Chunked, so growing copies nothing. */
public final class Ticks {
    private static final int CHUNK = 256;

    private static final class Chunk {
        final long[] ticks = new long[CHUNK];
        final double[] seconds = new double[CHUNK];
        final float[] deltas = new float[CHUNK];
    }

    private final List<Chunk> chunks = new ArrayList<>();
    private int start;
    private int size;

    public int size() {
        return size;
    }

    public long tick(int index) {
        return chunk(index).ticks[(start + index) % CHUNK];
    }

    public double seconds(int index) {
        return chunk(index).seconds[(start + index) % CHUNK];
    }

    public float delta(int index) {
        return chunk(index).deltas[(start + index) % CHUNK];
    }

    private Chunk chunk(int index) {
        return chunks.get((start + index) / CHUNK);
    }

    /** The index of the last tick at or before this one, or -1. */
    public int floor(long tick) {
        if (size == 0 || tick < tick(0)) {
            return -1;
        }
        // Right at once where every tick was recorded.
        int guess = (int) Math.min(size - 1L, tick - tick(0));
        return tick(guess) <= tick ? guess : last(index -> tick(index) <= tick);
    }

    /** The index of the last tick that had ended by this time, or -1. */
    public int floorOfSeconds(double seconds) {
        return last(index -> seconds(index) <= seconds);
    }

    private int last(IntPredicate holds) {
        int low = -1;
        for (int high = size - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (holds.test(middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    void add(long tick, double seconds, float delta) {
        if (start + size == chunks.size() * CHUNK) {
            chunks.add(new Chunk());
        }
        Chunk chunk = chunk(size);
        int at = (start + size++) % CHUNK;
        chunk.ticks[at] = tick;
        chunk.seconds[at] = seconds;
        chunk.deltas[at] = delta;
    }

    void keepFirst(int count) {
        size = count;
        while (chunks.size() > (start + size) / CHUNK + 1) {
            chunks.remove(chunks.size() - 1);
        }
    }

    void dropFirst(int count) {
        start += count;
        size -= count;
        if (start >= CHUNK) {
            chunks.subList(0, start / CHUNK).clear();
            start %= CHUNK;
        }
    }

    long bytes() {
        return chunks.size() * (80 + 20L * CHUNK);
    }
}
