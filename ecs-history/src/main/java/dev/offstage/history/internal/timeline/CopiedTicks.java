package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.Map;

/**
 * A copy of a run of kept ticks that can be put back in their place: an undo point, which has one tick, or a future.
 *
 * @param firstDepth that of the input as of its first tick. Another copy of that tick may have more of its edits, or fewer
 * @param head the input as of its last tick
 * @param inputBytes heap bytes of the input entries of its ticks
 */
record CopiedTicks(
        Ticks ticks,
        long firstDepth,
        InputEntry head,
        long inputBytes,
        CopiedStates states,
        Map<SideLog, SideLog.Copy> sideLogs) {
    private static final int OWN_BYTES = 400;

    long first() {
        return ticks.oldest();
    }

    long last() {
        return ticks.newest();
    }

    Moment end() {
        return new Moment(last(), head);
    }

    /** Whether it can be put back when the timeline no longer has the past that led to it. */
    boolean isStandalone() {
        return states.first() != null;
    }

    /** Heap bytes, without those of packed images. */
    long bytes() {
        return OWN_BYTES
                + ticks.bytes()
                + inputBytes
                + states.bytes()
                + sideLogs.values().stream().mapToLong(SideLog.Copy::bytes).sum();
    }
}
