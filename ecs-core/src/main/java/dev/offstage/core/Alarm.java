package dev.offstage.core;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.tick.Alarms;
import dev.offstage.core.internal.tick.Alarms.AlarmKind;
import dev.offstage.core.internal.world.PartialWorld;
import dev.offstage.core.state.Shared;

/**
 * One kind of wake-up call, such as "work done". An entity has at most one of each kind pending, and loses it when it
 * is deleted. The due tick is logical state; waiting costs nothing. Get it from {@link Simulation#alarm}. Use it on the
 * world's thread.
 */
@Shared
public final class Alarm {
    /** What {@link #due} returns for an alarm that is not set. */
    public static final long NEVER = -1;

    private final Alarms alarms;
    private final AlarmKind kind;
    private final PartialWorld partial;

    Alarm(Alarms alarms, AlarmKind kind, PartialWorld partial) {
        this.partial = partial;
        this.alarms = alarms;
        this.kind = kind;
    }

    /**
     * Wakes the entity in the alarm phase of a tick, in place of any earlier setting.
     *
     * @throws OffstageException if that tick's alarm phase has begun, or the entity is dead or outside the simulation
     */
    public void set(int entity, long tick) {
        partial.require(entity);
        alarms.set(kind, entity, tick);
    }

    /** Calls the alarm off, if it is set. */
    public void cancel(int entity) {
        partial.require(entity);
        kind.dueTicks().set(entity, 0);
    }

    /** The tick that the alarm is set for, or {@link #NEVER}. It is no longer set while it rings. */
    public long due(int entity) {
        partial.require(entity);
        long tick = kind.dueTicks().get(entity);
        return tick == 0 ? NEVER : tick;
    }
}
