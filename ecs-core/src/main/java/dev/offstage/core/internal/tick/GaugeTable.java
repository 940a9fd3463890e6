package dev.offstage.core.internal.tick;

import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** The rows of one gauge, and the arithmetic on them. Ticks that never come are -1. */
public final class GaugeTable extends LongTable {
    /** No bound or rate is further from zero, so that no difference of two overflows. */
    static final long LIMIT = 1_000_000_000_000_000_000L;

    // The logical columns. The first is the base's tick plus one, since it may not be zero.
    static final int FIRST_TICK = 0;
    static final int BASE = 1;
    static final int RATE = 2;
    static final int LOWEST = 3;
    static final int HIGHEST = 4;
    private static final int COLUMNS = 5;

    /** Derived: the tick on which the row is next to be read, or 0. */
    private static final int DUE = 5;

    private static final int WIDTH = 6;

    final int index;
    final Thresholds rises = new Thresholds();
    final Thresholds falls = new Thresholds();

    /** The entities whose rows a restore has written. */
    final IntArrayList restored = new IntArrayList();

    private final long min;
    private final long max;
    private final DirtySet marks = new DirtySet();
    private long[] cells = {};

    GaugeTable(String key, int index, long min, long max, Leaves leaves) {
        super("gauge:" + key, "gauge '" + key + "'", leaves, "firstTick", "base", "rate", "lowest", "highest");
        this.index = index;
        this.min = min;
        this.max = max;
    }

    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    public long rate(int entity) {
        return cells[entity * WIDTH + RATE];
    }

    public long valueAt(int entity, long tick) {
        return valueAt(cells, entity * WIDTH, tick);
    }

    /** The same for a recorded row. */
    public long valueAt(Rows rows, int row, long tick) {
        return valueAt(rows.bits, row * COLUMNS, tick);
    }

    public static long rate(Rows rows, int row) {
        return valueOf(rows, row, RATE);
    }

    private long valueAt(long[] columns, int at, long tick) {
        return valueAt(columns, at, tick, min, max);
    }

    static long valueAt(long[] columns, int at, long tick, long min, long max) {
        long base = Math.max(min, Math.min(max, columns[at + BASE])); // a save may come from a game with other bounds
        long ticks = tick - (columns[at + FIRST_TICK] - 1);
        long rate = columns[at + RATE];
        if (rate == 0 || ticks <= 0) {
            return base;
        }
        long bound = rate > 0 ? max : min;
        return ticks > (bound - base) / rate ? bound : base + rate * ticks;
    }

    /** The first tick from {@code now} on by which the value has got to a level. */
    public long tickOf(int entity, long level, long now) {
        long value = valueAt(entity, now);
        long rate = rate(entity);
        if (value == level) {
            return now;
        } else if (level != clamp(level) || Long.signum(level - value) != Long.signum(rate)) {
            return -1;
        }
        return now - Math.floorDiv(value - level, rate);
    }

    /** The first tick from {@code from} on by which the value has reached a threshold since its last reading. */
    long nextCrossing(int entity, long from) {
        long value = valueAt(entity, from);
        if (rises.above(lowest(entity)) <= value || falls.above(-highest(entity)) <= -value) {
            return from;
        }
        return tickOf(entity, rate(entity) > 0 ? rises.above(value) : -falls.above(-value), from);
    }

    /** Adds the listeners of the thresholds that the value has passed since its last reading. */
    void takeReading(int entity, long tick, List<IntConsumer> listeners) {
        long value = valueAt(entity, tick);
        rises.collect(lowest(entity), value, listeners);
        falls.collect(-highest(entity), -value, listeners);
        put(entity, tick + 1, value, rate(entity), value, value);
    }

    void anchor(int entity, long tick, long value, long rate) {
        long base = clamp(value);
        long lowest = base;
        long highest = base;
        if (has(entity)) {
            long before = valueAt(entity, tick);
            lowest = Math.min(Math.min(base, before), lowest(entity));
            highest = Math.max(Math.max(base, before), highest(entity));
        }
        put(entity, tick + 1, base, rate, lowest, highest);
    }

    private long lowest(int entity) {
        return clamp(cells[entity * WIDTH + LOWEST]);
    }

    private long highest(int entity) {
        return clamp(cells[entity * WIDTH + HIGHEST]);
    }

    long due(int entity) {
        return has(entity) ? cells[entity * WIDTH + DUE] : 0;
    }

    void setDue(int entity, long tick) {
        cells[entity * WIDTH + DUE] = tick;
    }

    public void remove(int entity) {
        if (has(entity)) {
            Arrays.fill(cells, entity * WIDTH, (entity + 1) * WIDTH, 0);
            marks.mark(entity);
        }
    }

    private void put(int entity, long firstTick, long base, long rate, long lowest, long highest) {
        int at = entity * WIDTH;
        if (at >= cells.length) {
            cells = Arrays.copyOf(cells, Math.max(at + WIDTH, 2 * cells.length));
        }
        cells[at + FIRST_TICK] = firstTick;
        cells[at + BASE] = base;
        cells[at + RATE] = rate;
        cells[at + LOWEST] = lowest;
        cells[at + HIGHEST] = highest;
        marks.mark(entity);
    }

    private long clamp(long value) {
        return Math.max(min, Math.min(max, value));
    }

    @Override
    public long get(int entity) {
        return entity >= 0 && entity < cells.length / WIDTH ? cells[entity * WIDTH + FIRST_TICK] : 0;
    }

    @Override
    public void readRow(int entity, long[] out, int at) {
        System.arraycopy(cells, entity * WIDTH, out, at, COLUMNS);
    }

    @Override
    public boolean accepts(long[] row) {
        return row[FIRST_TICK] > 0 && row[RATE] >= -LIMIT && row[RATE] <= LIMIT;
    }

    @Override
    public DirtySet marks() {
        return marks;
    }

    @Override
    public void write(int entity, Rows rows, int row) {
        remove(entity);
        if (rows.has(row)) {
            put(
                    entity,
                    valueOf(rows, row, FIRST_TICK),
                    valueOf(rows, row, BASE),
                    valueOf(rows, row, RATE),
                    valueOf(rows, row, LOWEST),
                    valueOf(rows, row, HIGHEST));
            restored.add(entity);
        }
    }
}
