package dev.offstage.history.internal.again;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.Recording;

/** A moment between two ticks or edits. Places are in order only along one line of input. */
record Place(long tick, InputEntry head) {
    /** Where the world is. */
    static Place ofWorld(Recording recording) {
        return new Place(recording.now(), recording.input().head());
    }

    static Place ofRecord(Recording recording, long tick) {
        return new Place(tick, recording.path().at(tick));
    }

    boolean isBefore(Place other) {
        return tick < other.tick || (tick == other.tick && head.depth() < other.head.depth());
    }
}
