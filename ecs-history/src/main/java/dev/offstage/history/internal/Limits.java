package dev.offstage.history.internal;

import dev.offstage.OffstageException;

/** How much a timeline keeps. It drops its oldest ticks when any of these is passed. */
public record Limits(double seconds, long ticks, long bytes) {
    /** What a history takes before it holds anything. */
    private static final long FIXED_BYTES = 96 << 10;

    /** One part in so many is added to what is counted, for the small things that are not. */
    private static final int MARGIN = 64;

    /** What the bytes allow to be counted, beside the fixed part. */
    public long forContent() {
        return bytes - bytes / MARGIN - FIXED_BYTES;
    }

    /** The heap that a history takes which has counted so much. */
    static long heapFor(long content) {
        return FIXED_BYTES + content + (FIXED_BYTES + content) / MARGIN;
    }

    public OffstageException tooSmallFor(long content) {
        long needed = FIXED_BYTES + content;
        return new OffstageException("History's budget of " + bytes + " bytes cannot hold one keyframe of this world."
                + " Raise maxBytes to " + (needed + needed / 8) + " at the very least.");
    }
}
