package dev.offstage.core;

/** The parts of a tick, in the order in which they run. All of them come before the game's systems. */
public enum Phase {
    /** Edits that were asked for during the previous tick, then the players' {@link Input commands}. */
    EDITS,
    /** Flights advance. */
    MOVEMENT,
    /** Flights that have met something are handed over. */
    ARRIVALS,
    /** Entities whose alarm is due wake up. */
    ALARMS
}
