package dev.offstage.history.internal.memory;

/** How much a timeline keeps. It drops its oldest ticks when any of these is passed. */
public record Limits(double seconds, long ticks, long bytes) {
    /** Whether ticks go with age, however few bytes they take. */
    public boolean boundsAge() {
        return Double.isFinite(seconds) || ticks < Long.MAX_VALUE;
    }
}
