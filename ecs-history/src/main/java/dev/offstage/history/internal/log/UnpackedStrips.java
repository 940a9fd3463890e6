package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The packed strips that are unpacked for playing, within an allowance. While the cursor walks through packed history,
 * it unpacks the strips ahead a slice at each step, so that no step has to unpack a whole one.
 */
final class UnpackedStrips {
    /** A move is a step of a walk through a strip if it covers at most one part in so many of it. */
    private static final int LEAST_STEPS = 8;

    /** How many strips of a chain are looked at for the next one that is packed. */
    private static final int LOOKAHEAD = 3;

    private final List<Strip> strips = new ArrayList<>();
    private @Nullable StripPacking ahead;
    private long stripBytes;
    private long allowance;
    private long clock;

    /** The clock when the last record or move ended. */
    private long roundStart;

    long bytes() {
        return stripBytes + (ahead == null ? 0 : ahead.bytes());
    }

    /** Sets the most heap that it may hold from one call to the next. */
    void allow(long bytes) {
        allowance = bytes;
        makeRoom(0, Long.MAX_VALUE);
    }

    /** Unpacks the strip if need be. */
    Segments segments(Strip strip) {
        strip.usedAt = ++clock;
        if (strip.segments == null) {
            StripPacking unpacking = ahead != null && ahead.strip == strip ? ahead : strip.chain.unpacking(strip);
            ahead = ahead == unpacking ? null : ahead;
            makeRoom(strip.unpackedBytes, Long.MAX_VALUE);
            unpacking.advance(Long.MAX_VALUE);
            add(strip);
        }
        return requireNonNull(strip.segments);
    }

    private void add(Strip strip) {
        strip.usedAt = ++clock;
        strip.unpackedBytes = requireNonNull(strip.segments).heapBytes();
        strips.add(strip);
        stripBytes += strip.unpackedBytes;
    }

    /** Stops counting a packed strip that is about to be reopened or dropped. */
    void forget(Strip strip) {
        ahead = ahead != null && ahead.strip == strip ? null : ahead;
        if (strip.segments != null && strips.remove(strip)) {
            stripBytes -= strip.unpackedBytes;
        }
    }

    /** Drops the strips that were used longest ago, but none that was used after a time, and says whether that is enough. */
    private boolean makeRoom(long needed, long usedAfter) {
        if (bytes() + needed > allowance) {
            strips.sort(Comparator.comparingLong(strip -> -strip.usedAt));
            while (bytes() + needed > allowance
                    && !strips.isEmpty()
                    && strips.get(strips.size() - 1).usedAt <= usedAfter) {
                repack(strips.remove(strips.size() - 1));
            }
            ahead = bytes() > allowance ? null : ahead;
        }
        return bytes() + needed <= allowance;
    }

    private void repack(Strip strip) {
        stripBytes -= strip.unpackedBytes;
        strip.segments = null;
    }

    /** Call after each record or move. It keeps what has been read since the last, and what lies near the cursor. */
    void endRound(long cursor) {
        int kept = 0;
        for (int i = 0; i < strips.size(); i++) {
            Strip strip = strips.get(i);
            if (strip.usedAt > roundStart || isNear(strip, cursor)) {
                strips.set(kept++, strip);
            } else {
                repack(strip);
            }
        }
        while (strips.size() > kept) {
            strips.remove(strips.size() - 1);
        }
        ahead = ahead != null && isNear(ahead.strip, cursor) ? ahead : null;
        roundStart = clock;
    }

    private static boolean isNear(Strip strip, long cursor) {
        long reach = (strip.lastTick - strip.firstTick) / 2 + 1;
        return cursor >= strip.firstTick - reach && cursor <= strip.lastTick + reach;
    }

    /** Does this step's share of unpacking what further steps like it will need, the most urgent first. */
    void unpackAhead(List<StripChain> chains, long from, long to) {
        for (int i = 0; i < strips.size(); i++) {
            Strip strip = strips.get(i);
            if (isAhead(strip, from, to) && isNear(strip, to)) {
                strip.usedAt = ++clock; // so that those behind are the first to make room
            }
        }
        long budget = 0;
        for (int i = 0; i < chains.size(); i++) {
            Strip strip = upcoming(chains.get(i), from, to);
            if (strip != null) {
                budget += (ahead != null && ahead.strip == strip ? ahead.left : strip.length) / stepsTo(strip, from, to)
                        + 1;
            }
        }
        while (budget > 0) {
            StripPacking unpacking = ahead != null ? ahead : startMostUrgent(chains, from, to);
            if (unpacking == null) {
                return;
            }
            long left = unpacking.left;
            boolean done = unpacking.advance(budget);
            ahead = done ? null : unpacking;
            budget -= Math.max(1, left - unpacking.left);
            if (done) {
                add(unpacking.strip);
            }
        }
    }

    private @Nullable StripPacking startMostUrgent(List<StripChain> chains, long from, long to) {
        Strip urgent = null;
        for (int i = 0; i < chains.size(); i++) {
            Strip strip = upcoming(chains.get(i), from, to);
            if (strip != null && (urgent == null || stepsTo(strip, from, to) < stepsTo(urgent, from, to))) {
                urgent = strip;
            }
        }
        if (urgent == null
                || !makeRoom(urgent.unpackedBytes + Packer.workingBytes(urgent.chain.log.page), roundStart)) {
            return null;
        }
        return urgent.chain.unpacking(urgent);
    }

    /** The chain's next strip that way which has yet to be unpacked, if it is near. */
    private static @Nullable Strip upcoming(StripChain chain, long from, long to) {
        int way = to < from ? -1 : 1;
        int first = chain.largestUnpacked == 0 ? -1 : chain.stripAt(to);
        for (int i = first; i >= 0 && i < chain.strips.size() && Math.abs(i - first) <= LOOKAHEAD; i += way) {
            Strip strip = chain.strips.get(i);
            if (strip.segments == null && isAhead(strip, from, to)) {
                boolean walking = LEAST_STEPS * Math.abs(to - from) <= strip.lastTick - strip.firstTick;
                return walking && isNear(strip, to) ? strip : null;
            }
        }
        return null;
    }

    /** Whether moving on that way will play some of it. */
    private static boolean isAhead(Strip strip, long from, long to) {
        return to < from ? strip.firstTick <= to : strip.lastTick > to;
    }

    private static long stepsTo(Strip strip, long from, long to) {
        return Math.max(1, (to < from ? to - strip.lastTick : strip.firstTick - to) / Math.abs(to - from));
    }
}
