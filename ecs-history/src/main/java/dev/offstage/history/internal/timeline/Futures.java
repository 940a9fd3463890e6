package dev.offstage.history.internal.timeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tree of futures and the timeline's own undo points. It releases a stretch once nothing leads to it. */
@SuppressWarnings("ReferenceEquality")
final class Futures {
    /** Oldest first. */
    final List<Future> all = new ArrayList<>();

    /** In the order of time. */
    final List<Point> points = new ArrayList<>();

    private Set<CopiedTicks> held = identitySet();
    private long bytes;

    private static <T> Set<T> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    long bytes() {
        return bytes;
    }

    void add(Point point) {
        points.add(point);
        held.add(point.stretch());
        bytes += point.stretch().bytes();
    }

    /** Whether a future needs the timeline's ticks after this one. */
    boolean anyForksAfter(long tick) {
        return all.stream().anyMatch(future -> future.parent == null && future.stretch.first() > tick);
    }

    /** The timeline has lost its ticks after this one, to a future or for good. */
    void cut(long tick, @Nullable Future end) {
        points.removeIf(point -> point.tick() > tick);
        if (end != null) {
            for (Future future : all) {
                future.parent = future.parent == null && future.stretch.first() > tick ? end : future.parent;
            }
            all.add(end);
        }
    }

    /** The timeline has taken a future in, after a cut at its first tick. */
    void join(Future joined) {
        points.removeIf(point -> point.tick() >= joined.stretch.first());
        points.addAll(joined.points);
        all.remove(joined);
        all.forEach(future -> future.parent = future.parent == joined ? null : future.parent);
    }

    /** Drops what forks from a tick or an earlier one. */
    void dropUpTo(long tick) {
        boolean any = !points.isEmpty() && points.get(0).tick() <= tick && points.removeIf(it -> it.tick() <= tick);
        if (all.removeIf(future -> future.fork() <= tick) || any) {
            sweep();
        }
    }

    /** Drops the futures that are too large even alone, with those that need them, and then the oldest. */
    void fit(long maxBytes) {
        if (bytes > maxBytes && all.removeIf(future -> future.needsAnyLargerThan(maxBytes))) {
            sweep();
        }
        while (bytes > maxBytes && dropOldest()) {
            // The condition has dropped one.
        }
    }

    /** Drops the oldest future that no other needs, and says whether there was one. */
    boolean dropOldest() {
        for (Future future : all) {
            if (all.stream().noneMatch(other -> other.parent == future)) {
                all.remove(future);
                sweep();
                return true;
            }
        }
        return false;
    }

    /** Call after a change. */
    void sweep() {
        Set<Future> wanted = identitySet();
        for (Future future : all) {
            Future needed = future.label != null || future.undone != null ? future : null;
            while (needed != null && wanted.add(needed)) {
                needed = needed.parent;
            }
        }
        all.retainAll(wanted);
        Set<CopiedTicks> reachable = identitySet();
        points.forEach(point -> reachable.add(point.stretch()));
        for (Future future : all) {
            reachable.add(future.stretch);
            future.points.forEach(point -> reachable.add(point.stretch()));
        }
        held.stream()
                .filter(stretch -> !reachable.contains(stretch))
                .forEach(it -> it.states().release());
        held = reachable;
        bytes = held.stream().mapToLong(CopiedTicks::bytes).sum();
    }

    /** Takes charge of a stretch, which the next sweep releases unless something leads to it by then. */
    CopiedTicks adopt(CopiedTicks stretch) {
        held.add(stretch);
        return stretch;
    }
}
