package dev.offstage.history.playback.internal;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The looping events of an event log. A loop outlives the tick that started it for as long as any kept moment can show it. */
public final class Loops {
    public static final int EVERY_CHANNEL = Integer.MIN_VALUE;

    private static final int LOOP_BYTES = 320;

    /** From a start to its stop, if it has one yet. */
    public static final class Loop {
        public final long tick;
        public final double seconds;

        /** The start's place in its batch, and its cells. */
        public final int row;

        public final int[] cells;
        public long stopTick = Long.MAX_VALUE;
        public double stopSeconds = Double.POSITIVE_INFINITY;

        Loop(long tick, double seconds, int row, int[] cells) {
            this.tick = tick;
            this.seconds = seconds;
            this.row = row;
            this.cells = cells;
        }

        long key() {
            return Loops.key(cells[EventBatch.KIND], cells[EventBatch.SUBJECT]);
        }
    }

    private final Set<Loop> all = new LinkedHashSet<>();
    private final Int2ObjectOpenHashMap<Set<Loop>> byChannel = new Int2ObjectOpenHashMap<>();
    private final Long2ObjectOpenHashMap<Loop> running = new Long2ObjectOpenHashMap<>();

    /** In the order of their stops. */
    private final Deque<Loop> stopped = new ArrayDeque<>();

    static long key(int kind, int subject) {
        return (long) kind << 32 | Integer.toUnsignedLong(subject);
    }

    public Collection<Loop> in(int channel) {
        return channel == EVERY_CHANNEL ? all : byChannel.getOrDefault(channel, Set.of());
    }

    @Nullable
    Loop running(long key) {
        return running.get(key);
    }

    void start(Loop loop) {
        all.add(loop);
        byChannel
                .computeIfAbsent(loop.cells[EventBatch.CHANNEL], unused -> new LinkedHashSet<>())
                .add(loop);
        running.put(loop.key(), loop);
    }

    void stop(Loop loop, long tick, double seconds) {
        running.remove(loop.key());
        loop.stopTick = tick;
        loop.stopSeconds = seconds;
        stopped.addLast(loop);
    }

    /** Makes the starts and stops of a batch that is put back. */
    void follow(EventBatch batch) {
        for (int row = 0; batch.pinned && row < batch.size; row++) {
            int role = batch.get(row, EventBatch.ROLE);
            Loop loop = running(key(batch.get(row, EventBatch.KIND), batch.get(row, EventBatch.SUBJECT)));
            if (role == EventStore.START) {
                start(new Loop(batch.tick, batch.seconds, row, batch.row(row)));
            } else if (role == EventStore.STOP && loop != null) {
                stop(loop, batch.tick, batch.seconds);
            }
        }
    }

    /** Forgets the starts and stops after a tick. */
    void cutAfter(long tick) {
        while (!stopped.isEmpty() && stopped.getLast().stopTick > tick) {
            Loop loop = stopped.removeLast();
            loop.stopTick = Long.MAX_VALUE;
            loop.stopSeconds = Double.POSITIVE_INFINITY;
        }
        running.clear();
        List<Loop> loops = new ArrayList<>(all);
        for (Loop loop : loops) {
            if (loop.tick > tick) {
                remove(loop);
            } else if (loop.stopTick == Long.MAX_VALUE) {
                running.put(loop.key(), loop);
            }
        }
    }

    void dropStoppedBefore(double seconds) {
        while (!stopped.isEmpty() && stopped.getFirst().stopSeconds < seconds) {
            remove(stopped.removeFirst());
        }
    }

    private void remove(Loop loop) {
        all.remove(loop);
        Set<Loop> neighbours = byChannel.get(loop.cells[EventBatch.CHANNEL]);
        neighbours.remove(loop);
        if (neighbours.isEmpty()) {
            byChannel.remove(loop.cells[EventBatch.CHANNEL]);
        }
    }

    long bytes() {
        return (long) LOOP_BYTES * all.size();
    }
}
