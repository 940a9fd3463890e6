package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.memo.Stepper;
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

    Counters(RoomGraph graph, LegMemo memo, Stepper stepper) {
        graph.nodes().forEach(node -> rooms.merge(Level.ofRank(node.level), 1, Integer::sum));
        hits = memo.hits();
        misses = memo.misses();
        evictions = memo.evictions();
        steps = stepper.steps();
        memoSize = memo.size();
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

    @Override
    public String toString() {
        return "rooms " + rooms + ", " + hits + " hits, " + misses + " misses, " + evictions + " evictions, " + steps
                + " steps, " + memoSize + " remembered";
    }
}
