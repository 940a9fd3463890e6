package dev.offstage.core;

/**
 * The parts of a tick, in the order in which they run. All of them come before the game's systems.
 *
 * <p>Before the first, entities that were deleted between ticks are purged, and the clock advances. The game's systems run
 * under its own invocation strategy, if it has one. After them, rooms change level, {@link Simulation#afterTick(Runnable)}
 * actions run, and Artemis purges. In {@link #ARRIVALS} the order is partings, meetings, collisions, flights' arrivals and
 * walkers' events, each kind in stable-id order.
 */
public enum Phase {
    /** Edits that were asked for during the previous tick, then the players' {@link Input commands}. */
    EDITS,
    /** Flights and walkers advance, and meetings are found. */
    MOVEMENT,
    /** The game hears of meetings, then of flights that have met something, then of walkers. */
    ARRIVALS,
    /** Entities whose alarm is due wake up, and then {@link Gauge gauges} are read. */
    ALARMS
}
