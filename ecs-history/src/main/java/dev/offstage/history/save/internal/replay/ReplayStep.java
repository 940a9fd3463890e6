package dev.offstage.history.save.internal.replay;

import dev.offstage.core.internal.input.PlayerCommand;
import java.util.List;

/** One thing to do while playing a replay. */
public sealed interface ReplayStep {
    /**
     * Takes on a state.
     *
     * @param sameSession whether it follows from the ticks before it, by a change that was not input
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Load(long tick, boolean sameSession, byte[] save) implements ReplayStep {}

    /** Runs ticks up to and including {@code last}. If there are commands or a prelude, that is only one. */
    record Run(long last, float delta, List<PlayerCommand> commands, Prelude prelude) implements ReplayStep {}

    /** Applies a command between ticks. */
    record Apply(Object edit, boolean threw, Prelude prelude) implements ReplayStep {}

    /** Compares the state. {@link StepReader#fieldsUnlike} says more, until the next step is read. */
    record Check(long digest) implements ReplayStep {}
}
