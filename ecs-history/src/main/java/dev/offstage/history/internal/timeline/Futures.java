package dev.offstage.history.internal.timeline;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tree of futures. One that forks from ticks which are themselves set aside has those as its parent. A future is kept
 * for as long as it is a branch, can be redone, is pinned, or has children.
 */
@SuppressWarnings("ReferenceEquality")
final class Futures {
    private final UndoPoints points;
    /** Oldest first. */
    private final Set<Future> all = new LinkedHashSet<>();
    /** Those that fork from the line, by their first tick. */
    private final NavigableMap<Long, Set<Future>> roots = new TreeMap<>();
    /** Those that can be redone, the next first. */
    private final Deque<Future> undone = new ArrayDeque<>();

    private long bytes;

    Futures(UndoPoints points) {
        this.points = points;
    }

    Collection<Future> all() {
        return all;
    }

    Deque<Future> undone() {
        return undone;
    }

    /** Heap bytes, without those of packed images and undo points. */
    long bytes() {
        return bytes;
    }

    /** Whether a future needs the line's ticks after this one. */
    boolean anyForksAfter(long tick) {
        return roots.higherKey(tick) != null;
    }

    /** The line has lost its ticks after this one: to a future, which the tree takes charge of, or for good. */
    void cut(long tick, @Nullable Future end) {
        for (Future orphan : takeRoots(roots.tailMap(tick, false))) {
            if (end != null) {
                orphan.parent = end;
                end.children.add(orphan);
            } else {
                orphan(orphan);
            }
        }
        if (end != null) {
            all.add(end);
            bytes += end.bytes;
            if (end.undone != null) {
                undone.push(end);
            }
            plant(end);
            prune(end);
        }
    }

    private static List<Future> takeRoots(Map<Long, Set<Future>> part) {
        List<Future> taken = new ArrayList<>();
        part.values().forEach(taken::addAll);
        part.clear();
        return taken;
    }

    private void plant(Future future) {
        future.parent = null;
        if (!future.detached) {
            roots.computeIfAbsent(future.copy.first(), unused -> new LinkedHashSet<>())
                    .add(future);
        }
    }

    /** Takes out a future that the line is about to take in. The caller releases it. */
    List<Future> take(Future future) {
        List<Future> children = new ArrayList<>(future.children);
        future.children.clear();
        unlink(future);
        return children;
    }

    /** The line has taken in the parent of these. */
    void plantAll(List<Future> children) {
        children.forEach(this::plant);
    }

    /** Frees what a future holds. It is not in the tree, or no longer. */
    void release(Future future) {
        future.copy.states().release();
        points.release(future.lastPoint);
    }

    private void unlink(Future future) {
        all.remove(future);
        bytes -= future.bytes;
        if (future.undone != null) {
            undone.remove(future);
        }
        leaveParent(future);
    }

    private void leaveParent(Future future) {
        Set<Future> siblings = roots.get(future.copy.first());
        if (future.parent != null) {
            future.parent.children.remove(future);
        } else if (siblings != null && siblings.remove(future) && siblings.isEmpty()) {
            roots.remove(future.copy.first());
        }
        future.parent = null;
    }

    /** Drops a future if nothing wants it any more, and then the ancestors that were kept only for its sake. */
    void prune(@Nullable Future start) {
        Future future = start;
        while (future != null
                && all.contains(future)
                && future.label == null
                && future.undone == null
                && !future.pinned
                && future.children.isEmpty()) {
            Future parent = future.parent;
            unlink(future);
            release(future);
            future = parent;
        }
    }

    /** Drops a future with all that need it. */
    void drop(Future top) {
        Future parent = top.parent;
        dropUnless(top, future -> false);
        prune(parent);
    }

    /** Drops a future whose past has gone, with those that need it, but detaches those that can be redone without. */
    private void orphan(Future top) {
        dropUnless(top, future -> future.undone != null && future.copy.isStandalone());
    }

    private void dropUnless(Future top, Predicate<Future> detaches) {
        Deque<Future> left = new ArrayDeque<>(List.of(top));
        while (!left.isEmpty()) {
            Future future = left.pop();
            if (detaches.test(future)) {
                leaveParent(future);
                future.detached = true;
            } else {
                left.addAll(future.children);
                unlink(future);
                release(future);
            }
        }
    }

    /** The line no longer has the ticks before this one. */
    void evicted(long oldest) {
        if (roots.floorKey(oldest) != null) {
            takeRoots(roots.headMap(oldest, true)).forEach(this::orphan);
        }
    }

    /** Drops the futures that are too large even alone, with those that need them, and then the oldest. */
    void fit(long maxBytes) {
        for (Future future : bytes > maxBytes ? new ArrayList<>(all) : List.<Future>of()) {
            if (future.bytes > maxBytes && !future.pinned && all.contains(future)) {
                drop(future);
            }
        }
        while (bytes > maxBytes && dropOldest()) {
            // The condition has dropped one.
        }
    }

    /** Drops the oldest future that no other needs, and returns whether there was one. */
    boolean dropOldest() {
        for (Future future : all) {
            if (future.children.isEmpty() && !future.pinned) {
                drop(future);
                return true;
            }
        }
        return false;
    }

    void clear() {
        all.forEach(this::release);
        all.clear();
        roots.clear();
        undone.clear();
        bytes = 0;
    }
}
