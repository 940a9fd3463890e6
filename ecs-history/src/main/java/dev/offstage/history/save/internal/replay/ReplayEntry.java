package dev.offstage.history.save.internal.replay;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.PlayerCommand;
import java.util.List;

/** Something that is in a replay, and the place in the world's input that it leads to. */
sealed interface ReplayEntry {
    InputEntry head();

    long tick();

    /** A tick or an edit that can be resimulated. It holds the commands itself, since history may let go of the head's. */
    record Entered(InputEntry head, List<PlayerCommand> commands, Prelude prelude) implements ReplayEntry {
        @Override
        public long tick() {
            return head.tick();
        }
    }

    /** Ticks without input have run. */
    record Reached(InputEntry head, long tick) implements ReplayEntry {}

    record Checked(InputEntry head, long tick, Fingerprint fingerprint) implements ReplayEntry {}

    /** A save, which is a frame to itself. */
    record Saved(InputEntry head, long tick) implements ReplayEntry {}
}
