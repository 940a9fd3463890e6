package dev.offstage.core;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.AlarmTable;
import dev.offstage.core.state.Shared;
import java.util.function.IntConsumer;

/**
 * One kind of wake-up call, such as "work done". An entity has at most one of each kind pending, and loses it when it
 * is deleted. The due tick is logical state; waiting costs nothing. Get it from {@link Simulation#alarm}. Use it on the
 * world's thread.
 */
@Shared
public final class Alarm {
    /** What {@link #due} gives for an alarm that is not set. */
    public static final long NEVER = -1;

    final AlarmTable dueTicks;
    final IntConsumer wake;
    final int index;
    private final Alarms alarms;

    Alarm(Alarms alarms, int index, AlarmTable dueTicks, IntConsumer wake) {
        this.alarms = alarms;
        this.index = index;
        this.dueTicks = dueTicks;
        this.wake = wake;
    }

    /**
     * Wakes the entity in the alarm phase of a tick, in place of any earlier setting.
     *
     * @throws OffstageException if that tick's alarm phase has begun, or the entity is dead or outside the simulation
     */
    public void set(int entity, long tick) {
        alarms.set(this, entity, tick);
    }

    /** Calls the alarm off, if it is set. */
    public void cancel(int entity) {
        dueTicks.set(entity, 0);
    }

    /** The tick that the alarm is set for, or {@link #NEVER}. It is no longer set while it rings. */
    public long due(int entity) {
        long tick = dueTicks.get(entity);
        return tick == 0 ? NEVER : tick;
    }
}
