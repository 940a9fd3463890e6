package dev.offstage.core;

import dev.offstage.OffstageException;
import dev.offstage.core.state.Shared;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * Random numbers as a pure function of the world's seed, a stable id and a counter that the game keeps, such as the
 * number of shots fired. A draw changes nothing, so it does not matter in which order, or how often, entities roll. Any
 * thread may roll, except while a rewind or a load is writing the seed.
 */
@Shared
public final class Dice {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final Clock clock;

    Dice(Clock clock) {
        this.clock = clock;
    }

    /** 64 random bits. */
    public long bits(long stableId, long counter) {
        long bits = HashCommon.murmurHash3(clock.seed + GOLDEN_RATIO);
        bits = HashCommon.murmurHash3(bits + (stableId + 1) * GOLDEN_RATIO);
        return HashCommon.murmurHash3(bits ^ ((counter + 1) * GOLDEN_RATIO));
    }

    /** A number from 0 up to, but not including, 1. */
    public double uniform(long stableId, long counter) {
        return (bits(stableId, counter) >>> 11) * 0x1p-53;
    }

    /**
     * A number from 0 to {@code sides - 1}.
     *
     * @throws OffstageException if {@code sides} is below 1
     */
    public int roll(long stableId, long counter, int sides) {
        if (sides < 1) {
            throw new OffstageException("A die needs at least one side, not " + sides + ".");
        }
        return (int) ((bits(stableId, counter) >>> 1) % sides);
    }
}
