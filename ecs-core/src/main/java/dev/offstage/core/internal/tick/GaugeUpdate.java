package dev.offstage.core.internal.tick;

import static dev.offstage.core.internal.tick.GaugeTable.BASE;
import static dev.offstage.core.internal.tick.GaugeTable.FIRST_TICK;
import static dev.offstage.core.internal.tick.GaugeTable.HIGHEST;
import static dev.offstage.core.internal.tick.GaugeTable.LOWEST;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits the saved rows of a gauge to its present bounds and thresholds. A value that lies beyond a threshold which it has not
 * been heard at is heard on the next tick. A row cannot say that of a threshold before one that was heard, so that is heard
 * at the end of the load. As in {@link Thresholds}, the levels of a fall have their signs changed.
 */
public final class GaugeUpdate {
    private final GaugeTable table;
    private final long tick;
    private final long[] rises;
    private final long[] falls;

    /** The bounds, the rises and the falls when it was saved. Null if the save does not say. */
    private final long @Nullable [][] saved;

    /** By entity, the listeners of the new thresholds that lie before one that was heard. */
    private final Map<Integer, List<IntConsumer>> passed = new TreeMap<>();

    private int clamped;

    /** @param saved what {@link #describe} returned when the save was written, or null */
    public GaugeUpdate(GaugeTable table, @Nullable List<String> saved, long tick) {
        this.table = table;
        this.tick = tick;
        this.saved = saved == null ? null : parse(saved);
        rises = levels(table.rises);
        falls = levels(table.falls);
    }

    /** The bounds, the rises and the falls, each as numbers with spaces between. */
    public static List<String> describe(GaugeTable table) {
        return Stream.of(new long[] {table.min(), table.max()}, levels(table.rises), levels(table.falls))
                .map(numbers -> LongStream.of(numbers).mapToObj(Long::toString).collect(joining(" ")))
                .collect(toList());
    }

    private static long[][] parse(List<String> description) {
        return description.stream()
                .map(line -> line.isEmpty()
                        ? new long[0]
                        : Stream.of(line.split(" ", -1))
                                .mapToLong(Long::parseLong)
                                .toArray())
                .toArray(long[][]::new);
    }

    private static long[] levels(Thresholds thresholds) {
        LongArrayList levels = new LongArrayList();
        for (long level = thresholds.above(Long.MIN_VALUE); level != Long.MAX_VALUE; level = thresholds.above(level)) {
            levels.add(level);
        }
        return levels.toLongArray();
    }

    /** The value of a saved row on the save's tick, within the bounds that it had then. */
    public static long valueOf(long[] row, @Nullable List<String> saved, long tick) {
        return valueOf(row, saved == null ? new long[] {-GaugeTable.LIMIT, GaugeTable.LIMIT} : parse(saved)[0], tick);
    }

    private static long valueOf(long[] row, long[] bounds, long tick) {
        return GaugeTable.valueAt(row, 0, tick, bounds[0], bounds[1]);
    }

    /** Changes a row in place. */
    public void update(int entity, long[] row) {
        if (saved == null) {
            // A reading beyond a bound shows that the bound is new, and with it any threshold there.
            clamped += row[BASE] > table.max() || row[BASE] < table.min() ? 1 : 0;
            row[LOWEST] = row[LOWEST] > table.max() ? table.max() - 1 : row[LOWEST];
            row[HIGHEST] = row[HIGHEST] < table.min() ? table.min() + 1 : row[HIGHEST];
            return;
        }
        long was = valueOf(row, saved[0], tick);
        long value = Math.max(table.min(), Math.min(table.max(), was));
        clamped += value == was ? 0 : 1;
        row[FIRST_TICK] = tick + 1;
        row[BASE] = value;
        List<IntConsumer> listeners = new ArrayList<>();
        row[LOWEST] = heardUpTo(
                saved[1],
                rises,
                Math.min(row[LOWEST], was),
                value,
                level -> table.rises.collect(level - 1, level, listeners));
        row[HIGHEST] = -heardUpTo(
                saved[2],
                falls,
                -Math.max(row[HIGHEST], was),
                -value,
                level -> table.falls.collect(level - 1, level, listeners));
        if (!listeners.isEmpty()) {
            passed.put(entity, listeners);
        }
    }

    /**
     * Moves the mark above which levels have yet to be heard. As many levels as before are taken for the same ones, moved.
     * Otherwise all above the highest that was heard count as not heard, and the new ones below it go to {@code skipped}.
     */
    private static long heardUpTo(long[] before, long[] now, long mark, long value, LongConsumer skipped) {
        int heard = (int) LongStream.of(before).filter(level -> level <= mark).count();
        int next = heard;
        if (before.length != now.length) {
            long highest = heard == 0 ? Long.MIN_VALUE : before[heard - 1];
            next = (int) LongStream.of(now).filter(level -> level <= highest).count();
            LongStream.of(now)
                    .limit(next)
                    .filter(level -> level <= value && Arrays.binarySearch(before, level) < 0)
                    .forEach(skipped);
        }
        long moved = next == 0 ? mark : Math.max(mark, Math.min(value, now[next - 1]));
        return next < now.length && now[next] <= value ? Math.min(moved, now[next] - 1) : moved;
    }

    /** Calls the listeners that the rows will not. The world has to have the rows, and {@code settle} applies its edits. */
    public void hearPassed(Runnable settle) {
        passed.forEach((entity, listeners) -> {
            for (IntConsumer listener : listeners) {
                if (table.has(entity)) {
                    listener.accept(entity);
                    settle.run();
                }
            }
        });
    }

    /** What the game should know about the rows so far. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (clamped > 0) {
            notes.add(table.label() + " was beyond its new bounds for " + entities(clamped)
                    + ", and was brought within them.");
        }
        return notes;
    }

    private static String entities(int count) {
        return count + (count == 1 ? " entity" : " entities");
    }
}
