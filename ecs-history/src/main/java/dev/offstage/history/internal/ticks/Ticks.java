package dev.offstage.history.internal.ticks;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kept ticks in order, each with its delta and the time at which it ended. Chunked, so growing copies nothing, and a
 * chunk of evenly spaced ticks needs no arrays.
 */
public final class Ticks {
    private static final int CHUNK = 256;
    private static final int EVEN_BYTES = 64;
    private static final int UNEVEN_BYTES = 64 + 20 * CHUNK;

    @SuppressWarnings("ArrayRecordComponent")
    private record Columns(long[] ticks, double[] seconds, float[] deltas) {}

    private static final class Chunk {
        long firstTick;
        long tickStep;
        double firstSeconds;
        double secondsStep;
        float delta;

        /** Null while the numbers above give every entry. */
        @Nullable
        Columns columns;

        long tick(int at) {
            return columns == null ? firstTick + at * tickStep : columns.ticks[at];
        }

        double seconds(int at) {
            return columns == null ? firstSeconds + at * secondsStep : columns.seconds[at];
        }

        float delta(int at) {
            return columns == null ? delta : columns.deltas[at];
        }

        /** Sets the entry after the last, and says whether the chunk has become uneven by that. */
        boolean append(int at, long tick, double seconds, float newDelta) {
            if (at == 0) {
                firstTick = tick;
                firstSeconds = seconds;
                delta = newDelta;
            } else if (at == 1) {
                tickStep = tick - firstTick;
                secondsStep = seconds - firstSeconds;
            }
            boolean spoils = columns == null
                    && (tick(at) != tick || seconds(at) != seconds || Float.compare(delta, newDelta) != 0);
            Columns all = spoils ? spellOut(at) : columns;
            if (all != null) {
                all.ticks[at] = tick;
                all.seconds[at] = seconds;
                all.deltas[at] = newDelta;
            }
            columns = all;
            return spoils;
        }

        private Columns spellOut(int count) {
            Columns all = new Columns(new long[CHUNK], new double[CHUNK], new float[CHUNK]);
            for (int at = 0; at < count; at++) {
                all.ticks[at] = tick(at);
                all.seconds[at] = seconds(at);
                all.deltas[at] = delta;
            }
            return all;
        }
    }

    private final List<Chunk> chunks = new ArrayList<>();
    private int start;
    private int size;
    private int uneven;

    public int size() {
        return size;
    }

    public long tick(int index) {
        return chunk(index).tick((start + index) % CHUNK);
    }

    public double seconds(int index) {
        return chunk(index).seconds((start + index) % CHUNK);
    }

    public float delta(int index) {
        return chunk(index).delta((start + index) % CHUNK);
    }

    /** There has to be one. */
    public long oldest() {
        return tick(0);
    }

    public long newest() {
        return tick(size - 1);
    }

    public boolean contains(long tick) {
        int index = floor(tick);
        return index >= 0 && tick(index) == tick;
    }

    /** The kept tick that lies so many on from the last one at or before this, or the nearer end. */
    public long beside(long tick, long places) {
        return tick((int) Math.max(0, Math.min(size - 1L, floor(tick) + places)));
    }

    /** The last kept tick that ended so many seconds before the one before this, or the oldest. */
    public long before(long tick, double seconds) {
        int index = Math.max(0, floor(tick) - 1);
        return tick(seconds == 0 ? index : Math.max(0, Math.min(index, floorOfSeconds(seconds(index) - seconds))));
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
        return tick(guess) <= tick ? guess : BinarySearch.last(size, index -> tick(index) <= tick);
    }

    /** The index of the last tick that had ended by this time, or -1. */
    public int floorOfSeconds(double seconds) {
        return BinarySearch.last(size, index -> seconds(index) <= seconds);
    }

    public void add(long tick, double seconds, float delta) {
        if (start + size == chunks.size() * CHUNK) {
            chunks.add(new Chunk());
        }
        uneven += chunk(size).append((start + size) % CHUNK, tick, seconds, delta) ? 1 : 0;
        size++;
    }

    /** Appends the other's ticks from one index up to another. */
    public void addAll(Ticks other, int from, int to) {
        for (int i = from; i < to; i++) {
            add(other.tick(i), other.seconds(i), other.delta(i));
        }
    }

    public void keepFirst(int count) {
        size = count;
        drop(Math.min(chunks.size(), (start + size) / CHUNK + 1), chunks.size());
    }

    public void clear() {
        drop(0, chunks.size());
        start = 0;
        size = 0;
    }

    public void dropFirst(int count) {
        start += count;
        size -= count;
        drop(0, start / CHUNK);
        start %= CHUNK;
    }

    private void drop(int from, int to) {
        for (int i = from; i < to; i++) {
            uneven -= chunks.get(i).columns == null ? 0 : 1;
        }
        if (from < to) {
            chunks.subList(from, to).clear();
        }
    }

    public long bytes() {
        return (long) EVEN_BYTES * chunks.size() + (long) UNEVEN_BYTES * uneven;
    }
}
