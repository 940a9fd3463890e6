package dev.offstage.history.playback.internal;

import java.util.Map;
import java.util.TreeMap;

/** A set of ticks, as ranges that include both ends. */
final class TickRanges {
    private static final int RANGE_BYTES = 88;

    private final TreeMap<Long, Long> lastByFirst = new TreeMap<>();

    boolean isEmpty() {
        return lastByFirst.isEmpty();
    }

    void add(long from, long to) {
        if (from <= to) {
            remove(from, to);
            Map.Entry<Long, Long> before = lastByFirst.lowerEntry(from);
            Long afterEnd = lastByFirst.remove(to + 1);
            lastByFirst.put(
                    before != null && before.getValue() == from - 1 ? before.getKey() : Long.valueOf(from),
                    afterEnd != null ? afterEnd : Long.valueOf(to));
        }
    }

    /** Adds the other's ticks from one to another. */
    void addAll(TickRanges other, long from, long to) {
        other.lastByFirst.forEach((first, last) -> add(Math.max(first, from), Math.min(last, to)));
    }

    void remove(long from, long to) {
        for (Map.Entry<Long, Long> range = lastByFirst.floorEntry(to);
                range != null && range.getValue() >= from;
                range = lastByFirst.floorEntry(to)) {
            long first = range.getKey();
            long last = range.getValue();
            lastByFirst.remove(first);
            if (first < from) {
                lastByFirst.put(first, from - 1);
            }
            if (last > to) {
                lastByFirst.put(to + 1, last);
            }
        }
    }

    /** Its first tick from one to another, or {@code Long.MAX_VALUE}. */
    long firstIn(long from, long to) {
        if (isEmpty() || from > to) {
            return Long.MAX_VALUE;
        }
        Map.Entry<Long, Long> before = lastByFirst.floorEntry(from);
        Long after = lastByFirst.higherKey(from);
        return before != null && before.getValue() >= from
                ? from
                : after != null && after <= to ? after : Long.MAX_VALUE;
    }

    long bytes() {
        return (long) RANGE_BYTES * lastByFirst.size();
    }
}
