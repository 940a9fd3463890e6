package dev.offstage.core;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.AlarmTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.tick.DueList;
import dev.offstage.core.internal.tick.ReadAhead;
import dev.offstage.core.internal.tick.TimingWheel;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.world.Entities;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Every kind of alarm in a world, and the derived queue that wakes them. */
final class Alarms {
    private final Entities entities;
    private final Model model;
    private final Trace trace;
    private final ReadAhead readAhead;
    private final IdAllocator allocator;
    private final TimingWheel wheel = new TimingWheel(this::isDue);
    private Alarm[] kinds = new Alarm[0];
    private long rung;

    Alarms(Entities entities, Model model, ReadAhead readAhead, Trace trace) {
        this.trace = trace;
        this.readAhead = readAhead;
        this.entities = entities;
        this.model = model;
        allocator = entities.allocator();
    }

    Alarm add(String key, IntConsumer wake) {
        if (kinds.length == TimingWheel.KEYS) {
            throw new OffstageException("A world has at most " + TimingWheel.KEYS + " kinds of alarm. Make one per"
                    + " purpose, in initialize(), and set it for each entity.");
        }
        Alarm alarm = new Alarm(this, kinds.length, model.add(new AlarmTable(key, model.leaves())), wake);
        kinds = Arrays.copyOf(kinds, kinds.length + 1);
        kinds[alarm.index] = alarm;
        readAhead.addAlarm(alarm.dueTicks::get);
        return alarm;
    }

    void set(Alarm alarm, int entity, long tick) {
        long stableId = allocator.stableId(entity);
        if (stableId == 0 || !entities.isAlive(entity)) {
            throw new OffstageException("Cannot set " + alarm.dueTicks.label() + " for entity " + entity
                    + ": it is deleted or outside the simulation. Check Simulation.isAlive, and use world.create().");
        }
        if (tick <= rung) {
            throw new OffstageException("Cannot set " + alarm.dueTicks.label() + " for tick " + tick
                    + ", whose alarms have rung. Use tick " + (rung + 1) + " or later.");
        }
        if (alarm.dueTicks.get(entity) != tick) {
            alarm.dueTicks.set(entity, tick);
            wheel.add(tick, stableId, entity, alarm.index);
        }
    }

    void ring(long tick) {
        rung = tick;
        DueList due = wheel.take(tick);
        for (int i = 0; i < due.size(); i++) {
            readAhead.beforeAlarm(due.entities(), i, due.size());
            int entity = due.entity(i);
            if (isDue(entity, due.key(i), due.order(i), tick)) {
                trace.begin(Writer.ALARM, kinds[due.key(i)].dueTicks.label(), entity, -1);
                kinds[due.key(i)].cancel(entity);
                kinds[due.key(i)].wake.accept(entity);
            }
        }
    }

    long nextDue() {
        return wheel.nextDue();
    }

    /** Follows a jump over ticks on which none was due. */
    void jumpedTo(long tick) {
        rung = tick;
        wheel.moveTo(tick);
    }

    void forget(int entity) {
        for (Alarm alarm : kinds) {
            alarm.dueTicks.forget(entity);
        }
    }

    /** Queues the alarms that a restore wrote, whose old entries go stale by themselves; or all, in a new queue. */
    void restored(long tick, boolean rebuild) {
        rung = tick;
        if (rebuild) {
            wheel.clear();
        }
        wheel.moveTo(tick);
        for (Alarm alarm : kinds) {
            alarm.dueTicks.drainRestored(rebuild ? entity -> {} : entity -> enqueue(alarm, entity));
            for (int entity = allocator.main().first(); rebuild && entity < allocator.end(); entity++) {
                enqueue(alarm, entity);
            }
        }
    }

    private void enqueue(Alarm alarm, int entity) {
        long due = alarm.dueTicks.get(entity);
        if (due != 0) {
            wheel.add(due, allocator.stableId(entity), entity, alarm.index);
        }
    }

    private boolean isDue(int entity, int key, long order, long tick) {
        return kinds[key].dueTicks.get(entity) == tick && allocator.slot(entity) == order && entities.isAlive(entity);
    }
}
