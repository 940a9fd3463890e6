package dev.offstage.inspector.internal.server;

import org.jspecify.annotations.Nullable;

/** The work for one request, in steps that are short enough to fit between two of the game's ticks. */
public interface Query {
    /** Does the next piece of work. Returns the answer, or null if there is more to do. */
    @Nullable
    Object step();

    /** The share that is done, from 0 to 1. */
    default double progress() {
        return 0;
    }
}
