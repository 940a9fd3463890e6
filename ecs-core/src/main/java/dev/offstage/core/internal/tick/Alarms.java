package dev.offstage.core.internal.tick;

import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.AlarmTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.world.Entities;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Every kind of alarm in a world, and the derived queue that wakes them. */
public final class Alarms implements Scheduled {
    /**
     * One kind of alarm.
     *
     * @param index its place in the order of declaration
     */
    public record AlarmKind(int index, AlarmTable dueTicks, IntConsumer wake) {}

    private final Entities entities;
    private final Model model;
    private final Trace trace;
    private final ReadAhead readAhead;
    private final IdAllocator ids;
    private final TimingWheel wheel;
    private AlarmKind[] kinds = {};

    /** The last tick whose alarms have begun to ring. */
    private long rung;

    public Alarms(Entities entities, Model model, ReadAhead readAhead, Trace trace) {
        this.trace = trace;
        this.readAhead = readAhead;
        this.entities = entities;
        this.model = model;
        ids = entities.allocator();
        wheel = new TimingWheel(ids, (entity, key, order, tick) -> isDue(kinds[key], entity, tick));
    }

    public AlarmKind add(String key, IntConsumer wake) {
        if (kinds.length == TimingWheel.KEYS) {
            throw new OffstageException("A world has at most " + TimingWheel.KEYS + " kinds of alarm. Make one per"
                    + " purpose, in initialize(), and set it for each entity.");
        }
        AlarmKind kind = new AlarmKind(kinds.length, model.add(new AlarmTable(key, model.leaves())), wake);
        kinds = Arrays.copyOf(kinds, kinds.length + 1);
        kinds[kind.index()] = kind;
        readAhead.addAlarm(kind.dueTicks());
        return kind;
    }

    public void set(AlarmKind kind, int entity, long tick) {
        if (entity < ids.main().first() || !entities.isAlive(entity)) {
            throw new OffstageException("Cannot set " + kind.dueTicks().label() + " for entity " + entity
                    + ": it is deleted or outside the simulation. Check Simulation.isAlive, and use world.create().");
        }
        if (tick <= rung) {
            throw new OffstageException("Cannot set " + kind.dueTicks().label() + " for tick " + tick
                    + ", whose alarms have rung. Use tick " + (rung + 1) + " or later.");
        }
        if (kind.dueTicks().get(entity) != tick) {
            kind.dueTicks().set(entity, tick);
            wheel.add(tick, entity, kind.index());
        }
    }

    public void ring(long tick) {
        rung = tick;
        DueList due = wheel.take(tick);
        for (int from = 0; from < due.size(); from += ReadAhead.BATCH) {
            int to = Math.min(due.size(), from + ReadAhead.BATCH);
            readAhead.beforeAlarms(due.entities(), from, to);
            for (int i = from; i < to; i++) {
                ring(kinds[due.key(i)], due.entity(i));
            }
        }
    }

    /** Clears the alarms of ids that are being freed. */
    public void forget(IntBag freed) {
        for (AlarmKind kind : kinds) {
            for (int i = 0; i < freed.size(); i++) {
                kind.dueTicks().forget(freed.get(i));
            }
        }
    }

    @Override
    public long nextDue() {
        return wheel.nextDue();
    }

    @Override
    public void jumped(long tick) {
        rung = tick;
        wheel.moveTo(tick);
    }

    /** Queues the alarms that a restore wrote, whose old entries go stale by themselves; or all, in a new queue. */
    @Override
    public void restored(long tick, boolean rebuild) {
        boolean anew = rebuild || areManyRestored();
        if (anew) {
            wheel.clear();
        }
        jumped(tick);
        for (AlarmKind kind : kinds) {
            kind.dueTicks().drainRestored(anew ? entity -> {} : entity -> enqueue(kind, entity));
            for (int entity = ids.main().first(); anew && entity < ids.end(); entity++) {
                enqueue(kind, entity);
            }
        }
    }

    /** Then a look at every id costs less than sifting out the stale entries. */
    private boolean areManyRestored() {
        long restored = 0;
        for (AlarmKind kind : kinds) {
            restored += kind.dueTicks().restoredCount();
        }
        return restored > wheel.size() / 2 && 16 * restored > (long) kinds.length * ids.end();
    }

    private void ring(AlarmKind kind, int entity) {
        if (isDue(kind, entity, rung)) {
            trace.begin(Writer.ALARM, kind.dueTicks().label(), entity, -1);
            kind.dueTicks().set(entity, 0);
            kind.wake().accept(entity);
        }
    }

    private void enqueue(AlarmKind kind, int entity) {
        long due = kind.dueTicks().get(entity);
        if (due != 0) {
            wheel.add(due, entity, kind.index());
        }
    }

    private boolean isDue(AlarmKind kind, int entity, long tick) {
        return kind.dueTicks().get(entity) == tick && entities.isAlive(entity);
    }
}
