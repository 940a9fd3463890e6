package dev.offstage.history;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Says that the byte budget keeps a timeline shorter than {@code keepSeconds} and {@code keepTicks} ask for. It is a copy
 * of the figures at one moment.
 *
 * @param secondsKept from the oldest kept tick to the newest, as a sum of {@code world.delta}
 * @param ticksKept from the oldest kept tick to the newest
 * @param maxBytes the budget
 * @param bytesByType as {@link Timeline#bytesByType}, largest first. Commands and edits include those that had to go when
 *     the budget was last full
 */
public record Shortfall(double secondsKept, long ticksKept, long maxBytes, Map<String, Long> bytesByType) {
    private static final int TYPES_NAMED = 3;

    /** Copies the map, in its order. */
    public Shortfall {
        bytesByType = Collections.unmodifiableMap(new LinkedHashMap<>(bytesByType));
    }

    /** What is kept, what takes the room, and what to do about it. */
    @Override
    public String toString() {
        String largest = bytesByType.entrySet().stream()
                .filter(type -> type.getValue() > 0)
                .limit(TYPES_NAMED)
                .map(type -> type.getKey() + " (" + size(type.getValue()) + ")")
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "History keeps only %.1f seconds (%d ticks), less than was asked for, because its budget of %s is full."
                        + " The most is taken by %s. Raise maxBytes, ask for less, or mark what need not rewind as derived.",
                secondsKept,
                ticksKept,
                size(maxBytes),
                largest);
    }

    private static String size(long bytes) {
        return bytes < 1 << 20
                ? (bytes >> 10) + " kB"
                : String.format(Locale.ROOT, "%.1f MB", bytes / (double) (1 << 20));
    }
}
