package dev.offstage.core;

/** Core's own logical state: the tick, the seed and the queued edits. The names of its fields are part of the save format. */
final class Clock {
    long tick;
    long seed;

    /** Replaced rather than changed, so that an empty queue costs history nothing. */
    Edit[] edits = new Edit[0];
}
