package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.Map;

/**
 * A copy of a run of kept ticks that can be put back in their place: an undo point, which has one tick, or a branch. It
 * has all of its first tick, and needs the timeline only for what came before.
 *
 * @param head the input as of its last tick
 * @param inputBytes heap bytes of the input entries of its ticks
 */
public record CopiedTicks(
        Ticks ticks, InputEntry head, long inputBytes, States.Copy states, Map<SideLog, SideLog.Copy> sideLogs) {
    private static final int OWN_BYTES = 320;

    public long first() {
        return ticks.oldest();
    }

    public long last() {
        return ticks.newest();
    }

    /** Heap bytes, without those of packed images. */
    public long bytes() {
        return OWN_BYTES
                + ticks.bytes()
                + inputBytes
                + states.bytes()
                + sideLogs.values().stream().mapToLong(SideLog.Copy::bytes).sum();
    }
}
