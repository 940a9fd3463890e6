package dev.offstage.core;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.tick.GaugeTable;
import dev.offstage.core.internal.tick.Gauges;
import dev.offstage.core.internal.world.PartialWorld;
import dev.offstage.core.state.Shared;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * One kind of quantity that changes steadily, such as hunger or the water in a tank. An entity's value is a whole
 * number. Its rate is added as each tick begins, and it stops at the gauge's bounds. That is logical state, and costs
 * nothing between thresholds. For a slow change, count in small units: millionths of a meal rather than meals.
 *
 * <p>Gauges are read in each tick, once its alarms have rung. A threshold's listener is then called for each value that
 * is at or past the threshold, and has been short of it since the last reading, whether the rate or a write moved it.
 * Entities are heard in stable-id order, unless an earlier listener has deleted them or removed their value.
 *
 * <p>Get it from {@link Simulation#gauge}, and use it on the world's thread. Reading or changing the value of an entity
 * that has none is refused with an {@link OffstageException}.
 *
 * <p>A value that passes several thresholds is heard at each, in the order of passing. A write that comes after the reading,
 * as from a system, is heard in the next tick. Bounds and thresholds belong to the game's code, so an update may change
 * them.
 */
@Shared
public final class Gauge {
    private final Gauges gauges;
    private final GaugeTable table;
    private final PartialWorld partial;

    Gauge(Gauges gauges, GaugeTable table, PartialWorld partial) {
        this.partial = partial;
        this.gauges = gauges;
        this.table = table;
    }

    /**
     * Calls the listener with each entity whose value goes from below this level to it or above. Do this in {@code
     * initialize()}.
     *
     * @throws OffstageException if the bounds leave no way to do that
     */
    public Gauge onRise(long level, IntConsumer listener) {
        gauges.listen(table, level, true, Objects.requireNonNull(listener, "listener"));
        return this;
    }

    /** The same for a value that goes from above this level to it or below. */
    public Gauge onFall(long level, IntConsumer listener) {
        gauges.listen(table, level, false, Objects.requireNonNull(listener, "listener"));
        return this;
    }

    /**
     * Sets an entity's value, or the nearest within the bounds. An entity's first value has a rate of 0, and crosses no
     * threshold.
     *
     * @throws OffstageException if the entity is dead or outside the simulation
     */
    public void set(int entity, long value) {
        gauges.write(table, entity, value, has(entity) ? rate(entity) : 0);
    }

    /** Adds to an entity's value, or takes away, as far as the bounds allow. Returns the change that was made. */
    public long add(int entity, long amount) {
        long before = get(entity);
        long change = Math.max(table.min() - before, Math.min(table.max() - before, amount));
        set(entity, before + change);
        return change;
    }

    /** Sets what is added on each tick from the next one on. It may be negative. */
    public void setRate(int entity, long perTick) {
        gauges.write(table, entity, get(entity), perTick);
    }

    /** An entity's value now. */
    public long get(int entity) {
        return table.valueAt(require(entity), gauges.now());
    }

    /** What is added on each tick, also while the value is at a bound. */
    public long rate(int entity) {
        return table.rate(require(entity));
    }

    /**
     * The first tick, from now on, by which the present rate takes the value to this level. It is {@link Alarm#NEVER}
     * if the value stands still or moves away from the level, as one that has passed it does.
     */
    public long tickOf(int entity, long level) {
        return table.tickOf(require(entity), level, gauges.now());
    }

    /**
     * Whether the entity has a value. A deleted one keeps it until it is purged, so {@code removed} callbacks can ask.
     */
    public boolean has(int entity) {
        partial.require(entity);
        return table.has(entity);
    }

    /** Takes an entity's value away, if it has one. */
    public void remove(int entity) {
        partial.require(entity);
        table.remove(entity);
    }

    private int require(int entity) {
        if (!has(entity)) {
            throw new OffstageException("Entity " + entity + " has no value in " + table.label()
                    + ". Give it one with set(entity, value).");
        }
        return entity;
    }
}
