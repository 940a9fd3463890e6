package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.paths.Router;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import java.util.EnumMap;
import java.util.Map;

/**
 * How much work the plugin has done since the world was built. A copy; none of it is logical, or rewinds. Immutable.
 */
public final class Counters {
    private final Map<Level, Integer> rooms = new EnumMap<>(Level.class);
    private final long hits;
    private final long misses;
    private final long evictions;
    private final long steps;
    private final int memoSize;
    private final long pathSearches;
    private final long routeSearches;
    private final long pathMemoBytes;

    Counters(RoomGraph graph, LegMemo memo, Stepper stepper, Router router) {
        graph.nodes().forEach(node -> rooms.merge(node.level, 1, Integer::sum));
        hits = memo.hits();
        misses = memo.misses();
        evictions = memo.evictions();
        steps = stepper.steps();
        memoSize = memo.size();
        pathSearches = router.pathSearches();
        routeSearches = router.searches();
        pathMemoBytes = router.bytes();
    }

    /** How many rooms are at a level. */
    public int rooms(Level level) {
        return rooms.getOrDefault(level, 0);
    }

    /** Legs found in the memo, or known to their launcher. */
    public long hits() {
        return hits;
    }

    /** Legs that had to be probed. */
    public long misses() {
        return misses;
    }

    /** Entries dropped from a full memo. */
    public long evictions() {
        return evictions;
    }

    /** Calls of the step function: for live bodies, probes, queries and predictions. */
    public long steps() {
        return steps;
    }

    /** Entries in the memo. */
    public int memoSize() {
        return memoSize;
    }

    /** Calls of the walkers' finder, each for a path across one room. */
    public long pathSearches() {
        return pathSearches;
    }

    /** Walks whose way through the doors had to be searched for, because none was remembered that still held. */
    public long routeSearches() {
        return routeSearches;
    }

    /** About how much heap the walkers' remembered paths take. */
    public long pathMemoBytes() {
        return pathMemoBytes;
    }

    @Override
    public String toString() {
        return "rooms " + rooms + ", " + hits + " hits, " + misses + " misses, " + evictions + " evictions, " + steps
                + " steps, " + memoSize + " remembered";
    }
}
