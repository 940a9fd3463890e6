package dev.offstage.kinematic.factory;

import dev.offstage.history.Timeline;
import dev.offstage.history.UndoPoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Values about ticks that are not logical state, and so do not rewind. A game is decided by its edits, so each value is
 * filed under a hash of the edits before its tick. It is then found on every line of history that shares that past and
 * on no other, whatever has been undone, redone or switched since.
 */
final class Notes<T> {
    private final @Nullable Timeline timeline;
    private final NavigableMap<Long, Map<Long, T>> byTick = new TreeMap<>();

    Notes(@Nullable Timeline timeline) {
        this.timeline = timeline;
    }

    void put(long tick, T value) {
        byTick.computeIfAbsent(tick, unused -> new HashMap<>(2)).put(lineBefore(tick), value);
    }

    @Nullable
    T at(long tick) {
        return byTick.getOrDefault(tick, Map.of()).get(lineBefore(tick));
    }

    @Nullable
    T atOrBefore(long tick) {
        for (long earlier : byTick.headMap(tick, true).descendingKeySet()) {
            T value = at(earlier);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Forgets, from a tick on, the line on which no more edits were made. */
    void forgetFrom(long tick) {
        long line = lineBefore(tick);
        byTick.tailMap(tick).values().removeIf(lines -> lines.remove(line) != null && lines.isEmpty());
    }

    void forgetBefore(long tick) {
        byTick.headMap(tick).clear();
    }

    void clear() {
        byTick.clear();
    }

    private long lineBefore(long tick) {
        long hash = 0;
        for (UndoPoint edit : timeline == null ? List.<UndoPoint>of() : timeline.undoPoints()) {
            if (edit.tick() < tick) {
                hash = (hash * 1_000_003 + edit.tick() + 1) * 1_000_003
                        + edit.name().hashCode();
            }
        }
        return hash;
    }
}
