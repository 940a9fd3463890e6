package dev.offstage.history.internal.ticks;

import dev.offstage.core.internal.input.InputEntry;

/**
 * A point between two ticks or edits. Moments are in order only along one line of input.
 *
 * @param head the last input entry that the world had taken in
 */
public record Moment(long tick, InputEntry head) {
    public boolean isBefore(Moment other) {
        return tick < other.tick || (tick == other.tick && head.depth() < other.head.depth());
    }
}
