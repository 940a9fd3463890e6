package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog.Waiting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The undo points of the line and of its futures. Each point is linked to the one before, so a future has all its points
 * by holding the last, and lines share the points from before their fork. A point is released when nothing holds it.
 */
@SuppressWarnings("ReferenceEquality")
final class UndoPoints {
    /** One tick, as it was when the point was made. */
    static final class Point {
        final String name;
        final CopiedTicks copy;
        /** The commands that waited then. */
        final List<Waiting> waiting;
        /** Those that its step added, or null if the step has no known end, so that all later ones count. */
        @Nullable
        List<Waiting> submitted;

        /** The tick on which its step ended, if it has a known end. */
        long lastTick;

        /** For a point in the past, which has no record of its own: brings back the events that waited for one. */
        @Nullable
        Runnable unrecordedEvents;

        private final long bytes;
        private @Nullable Point previous;
        private int holders = 1;
        private boolean forgotten;

        private Point(String name, CopiedTicks copy, List<Waiting> waiting) {
            this.waiting = waiting;
            this.name = name;
            this.copy = copy;
            bytes = copy.bytes() + 4L * waiting.size();
        }

        long tick() {
            return copy.first();
        }

        /**
         * The commands that waited when its step ended. Play that began in the middle of the step may have applied some.
         *
         * @param end the input that leads to the step's last tick on the present line
         */
        List<Waiting> waitingAt(InputEntry end) {
            List<Waiting> all = new ArrayList<>(waiting);
            all.removeIf(it -> lastTick > tick() && it.due() <= lastTick);
            all.addAll(requireNonNull(submitted));
            return StepCommands.without(all, StepCommands.appliedAmong(all, end, tick() + 1));
        }

        @Nullable
        Point previous() {
            return previous == null || previous.forgotten ? null : previous;
        }

        boolean isForgotten() {
            return forgotten;
        }
    }

    /** The line's, in the order of time. It holds the last. */
    private final ArrayDeque<Point> line = new ArrayDeque<>();

    private final Set<Point> onLine = new HashSet<>();
    /** Those that have been made, and neither added nor released yet. */
    private final List<Point> unplaced = new ArrayList<>();

    private final int most;
    private long bytes;

    /** @param most how many the line keeps */
    UndoPoints(int most) {
        this.most = most;
    }

    Collection<Point> onLine() {
        return line;
    }

    @Nullable
    Point last() {
        return line.peekLast();
    }

    /** The line's last point at or before a tick. */
    @Nullable
    Point floor(long tick) {
        Point point = last();
        while (point != null && point.tick() > tick) {
            point = point.previous();
        }
        return point;
    }

    /** The commands that the line's steps after a tick have submitted. */
    List<Waiting> submittedAfter(long tick) {
        List<Waiting> all = new ArrayList<>();
        for (Point point = last(); point != null && point.tick() > tick; point = point.previous()) {
            all.addAll(point.submitted == null ? List.of() : point.submitted);
        }
        return all;
    }

    /** Takes charge of the copy. The caller holds the point, until it calls {@link #release}. */
    Point make(String name, CopiedTicks copy, List<Waiting> waiting) {
        Point point = new Point(name, copy, waiting);
        unplaced.add(point);
        bytes += point.bytes;
        return point;
    }

    /** Puts a point that has been made at the end of the line. */
    void add(Point point) {
        unplaced.remove(point);
        point.previous = hold(last());
        follow(point);
        if (line.size() > most) {
            forgetOldest();
        }
    }

    /** Makes the line's points those that lead to this one. It costs what is dropped and added. */
    void follow(@Nullable Point end) {
        Point before = last();
        Deque<Point> added = new ArrayDeque<>();
        Point fork = end == null || end.forgotten ? null : hold(end);
        for (; fork != null && !onLine.contains(fork); fork = fork.previous()) {
            added.push(fork);
        }
        while (last() != fork) {
            onLine.remove(line.removeLast());
        }
        line.addAll(added);
        onLine.addAll(added);
        release(before);
    }

    @Nullable
    Point hold(@Nullable Point point) {
        if (point != null) {
            point.holders++;
        }
        return point;
    }

    void release(@Nullable Point held) {
        for (Point point = held; point != null && --point.holders == 0; ) {
            unplaced.remove(point);
            point = forget(point);
        }
    }

    /** Returns the point before, which it no longer holds. */
    private @Nullable Point forget(Point point) {
        Point previous = point.previous;
        point.previous = null;
        if (!point.forgotten) {
            point.forgotten = true;
            point.copy.states().release();
            bytes -= point.bytes;
        }
        return previous;
    }

    /** Forgets the line's first point, for every future too. Returns whether there was one. */
    boolean forgetOldest() {
        Point oldest = line.pollFirst();
        if (oldest != null) {
            onLine.remove(oldest);
            release(forget(oldest));
            if (!line.isEmpty()) {
                line.getFirst().previous = null;
            }
        }
        return oldest != null;
    }

    /** Whether the line's first point is from before this tick. */
    boolean anyBefore(long tick) {
        return !line.isEmpty() && line.getFirst().tick() < tick;
    }

    /** Forgets the points that needed the ticks before this one. */
    void evicted(long oldest) {
        while (anyBefore(oldest + 1) && !line.getFirst().copy.isStandalone()) {
            forgetOldest();
        }
        for (int i = 0; i < unplaced.size(); i++) {
            if (unplaced.get(i).tick() <= oldest && !unplaced.get(i).copy.isStandalone()) {
                forget(unplaced.get(i));
            }
        }
    }

    /** The futures have to be released first. */
    void clear() {
        follow(null);
        unplaced.forEach(this::forget);
    }

    /** Heap bytes, without those of packed images. */
    long bytes() {
        return bytes;
    }
}
