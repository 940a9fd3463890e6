package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.timeline.Recording;

/** A moment between two ticks or edits. Places are in order only along one line of input. */
record Moment(long tick, InputEntry head) {
    /** Where the world is. */
    static Moment ofWorld(Recording recording) {
        return new Moment(recording.now(), recording.input().head());
    }

    static Moment ofRecord(Recording recording, long tick) {
        return new Moment(tick, recording.path().at(tick));
    }

    boolean isBefore(Moment other) {
        return tick < other.tick || (tick == other.tick && head.depth() < other.head.depth());
    }
}
