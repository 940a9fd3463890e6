package dev.offstage.history.playback;

import dev.offstage.history.Timeline;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Something that happened on a tick, as it was given to an {@link EventLog}. It is immutable.
 *
 * @param channel where it happened, such as a room; listeners and effects can ask for one channel
 * @param subject whom it befell, usually an entity's id at that tick
 * @param value whatever else the game wants to know, such as a colour or an amount
 * @param tick the tick that it was recorded with
 * @param seconds when that tick began, in {@link Timeline#seconds}; an effect's age counts from here
 * @param seed made from the tick and the event, so a run that repeats has the same seeds
 */
public record Event<K extends Enum<K>>(
        K kind,
        Role role,
        int channel,
        int subject,
        int value,
        float x,
        float y,
        float z,
        long tick,
        double seconds,
        long seed) {
    /** Whether an event stands alone, or is one end of a loop. */
    public enum Role {
        /** From {@link EventLog#log}. */
        SINGLE,
        /** From {@link EventLog#start}. */
        START,
        /** From {@link EventLog#stop}. It has the channel, value and place of its start. */
        STOP
    }

    /** The event's n-th random number, from 0 up to but not including 1. It depends on nothing but the seed and n. */
    public double random(long n) {
        return (HashCommon.murmurHash3(seed + (n + 1) * 0x9E3779B97F4A7C15L) >>> 11) * 0x1p-53;
    }
}
