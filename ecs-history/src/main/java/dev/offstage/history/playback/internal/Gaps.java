package dev.offstage.history.playback.internal;

import dev.offstage.history.internal.ticks.Ticks;

/**
 * Finds the intervals between two records that are not worth playing, such as a night's sleep. A game that records at a
 * slow but even pace has none.
 */
final class Gaps {
    /** An interval of more seconds than this is a gap whatever lies beside it. */
    private static final double LONG = 5;

    /** One of more seconds than this is a gap if it is {@link #UNEVEN} times as long as a neighbour. */
    private static final double NOTICEABLE = 0.25;

    private static final int UNEVEN = 8;

    private final double shortest;

    /** @param stepSeconds the length of a live tick, a few of which are never a gap */
    Gaps(double stepSeconds) {
        shortest = Math.max(NOTICEABLE, UNEVEN * stepSeconds);
    }

    /** Whether there is a gap before a kept tick. */
    boolean isBefore(Ticks ticks, int index) {
        double length = lengthOf(ticks, index);
        return index > 0
                && length > shortest
                && (length > LONG
                        || length > UNEVEN * Math.min(lengthOf(ticks, index - 1), lengthOf(ticks, index + 1)));
    }

    /** The first kept tick from one index to another, either way and both included, that has a gap before it; or -1. */
    int first(Ticks ticks, int from, int to) {
        for (int index = from; ; index += to < from ? -1 : 1) {
            if (isBefore(ticks, index)) {
                return index;
            } else if (index == to) {
                return -1;
            }
        }
    }

    private static double lengthOf(Ticks ticks, int index) {
        return index > 0 && index < ticks.size()
                ? ticks.seconds(index) - ticks.seconds(index - 1)
                : Double.POSITIVE_INFINITY;
    }
}
