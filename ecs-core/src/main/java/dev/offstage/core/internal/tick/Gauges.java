package dev.offstage.core.internal.tick;

import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.world.Entities;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** Every gauge of a world, and the derived queue of the rows that are to pass a threshold. */
public final class Gauges implements Scheduled {
    private final Entities entities;
    private final IdAllocator allocator;
    private final Model model;
    private final Trace trace;
    private final LongSupplier clock;
    private final TimingWheel wheel;
    private final List<GaugeTable> tables = new ArrayList<>();

    // This tick's calls, side by side: to whom, about which entity, and in which gauge.
    private final List<IntConsumer> listeners = new ArrayList<>();
    private final IntArrayList subjects = new IntArrayList();
    private final List<GaugeTable> sources = new ArrayList<>();

    /** The last tick on which gauges were read. */
    private long read;

    public Gauges(Entities entities, Model model, LongSupplier clock, Trace trace) {
        this.trace = trace;
        this.entities = entities;
        this.model = model;
        this.clock = clock;
        allocator = entities.allocator();
        wheel = new TimingWheel(allocator, (entity, key, order, tick) -> isDue(entity, key, tick));
    }

    public long now() {
        return clock.getAsLong();
    }

    public GaugeTable add(String key, long min, long max) {
        if (tables.size() == TimingWheel.KEYS) {
            throw new OffstageException("A world has at most " + TimingWheel.KEYS + " kinds of gauge. Make one per"
                    + " purpose, in initialize(), and set it for each entity.");
        } else if (min > max || min < -GaugeTable.LIMIT || max > GaugeTable.LIMIT) {
            throw new OffstageException("The bounds of gauge '" + key + "' are " + min + " and " + max
                    + ". Give the lower one first, and keep both within 10^18 of zero.");
        }
        GaugeTable table = model.add(new GaugeTable(key, tables.size(), min, max, model.leaves()));
        tables.add(table);
        wheel.moveTo(read);
        return table;
    }

    public void listen(GaugeTable table, long level, boolean rising, IntConsumer listener) {
        long lowest = rising ? table.min() + 1 : table.min();
        long highest = rising ? table.max() : table.max() - 1;
        if (level < lowest || level > highest) {
            throw new OffstageException("A value of " + table.label() + " can never " + (rising ? "rise" : "fall")
                    + " to " + level + ". Use a level from " + lowest + " to " + highest + ", or widen its bounds.");
        }
        (rising ? table.rises : table.falls).add(rising ? level : -level, listener);
        scheduleAll(table);
    }

    public void write(GaugeTable table, int entity, long value, long rate) {
        if (allocator.stableId(entity) == 0 || !entities.isAlive(entity)) {
            throw new OffstageException("Cannot set " + table.label() + " for entity " + entity
                    + ": it is deleted or outside the simulation. Check Simulation.isAlive, and use world.create().");
        } else if (rate < -GaugeTable.LIMIT || rate > GaugeTable.LIMIT) {
            throw new OffstageException(
                    "The rate of " + table.label() + " cannot be " + rate + ". Keep it within 10^18 of zero.");
        }
        table.anchor(entity, now(), value, rate);
        schedule(table, entity);
    }

    /** Reads the rows that are due, all before any listener is called, so that one's writes are for the next tick. */
    public void read(long tick) {
        if (read + 1 < tick) { // an exception has kept the last tick from its reading, and the rows are still due
            read = tick - 1;
            wheel.moveTo(read);
            tables.forEach(this::scheduleAll);
        }
        read = tick;
        if (tables.isEmpty()) {
            return;
        }
        listeners.clear();
        subjects.clear();
        sources.clear();
        DueList due = wheel.take(read);
        for (int i = 0; i < due.size(); i++) {
            if (isDue(due.entity(i), due.key(i), read)) {
                read(tables.get(due.key(i)), due.entity(i));
            }
        }
        for (int i = 0; i < listeners.size(); i++) {
            int entity = subjects.getInt(i);
            if (entities.isAlive(entity) && sources.get(i).has(entity)) {
                trace.begin(Writer.THRESHOLD, sources.get(i).label(), entity, -1);
                listeners.get(i).accept(entity);
            }
        }
    }

    private void read(GaugeTable table, int entity) {
        table.takeReading(entity, read, listeners);
        while (subjects.size() < listeners.size()) {
            subjects.add(entity);
            sources.add(table);
        }
        schedule(table, entity);
    }

    @Override
    public long nextDue() {
        return wheel.nextDue();
    }

    @Override
    public void jumped(long tick) {
        read = tick;
        wheel.moveTo(tick);
    }

    /** Queues the rows that a restore wrote, whose old entries go stale by themselves; or all, in a new queue. */
    @Override
    public void restored(long tick, boolean rebuild) {
        if (rebuild) {
            wheel.clear();
        }
        jumped(tick);
        for (GaugeTable table : tables) {
            if (rebuild) {
                scheduleAll(table);
            } else {
                table.restored.forEach((int entity) -> schedule(table, entity));
            }
            table.restored.clear();
        }
    }

    /** Clears the rows of ids that are being freed. */
    public void forget(IntBag freed) {
        for (int i = 0; i < tables.size(); i++) {
            for (int j = 0; j < freed.size(); j++) {
                tables.get(i).remove(freed.get(j));
            }
        }
    }

    private void scheduleAll(GaugeTable table) {
        for (int entity = 0; entity < allocator.end(); entity++) {
            if (table.has(entity)) {
                table.setDue(entity, 0);
                schedule(table, entity);
            }
        }
    }

    private void schedule(GaugeTable table, int entity) {
        long due = table.has(entity) ? Math.max(0, table.nextCrossing(entity, read + 1)) : 0;
        if (due != table.due(entity)) {
            table.setDue(entity, due);
            if (due != 0) {
                wheel.add(due, entity, table.index);
            }
        }
    }

    private boolean isDue(int entity, int key, long tick) {
        return tables.get(key).due(entity) == tick && entities.isAlive(entity);
    }
}
