package dev.offstage.fidelity;

import java.util.Objects;

/** A range of levels, for a {@link Facet}. Immutable. */
public final class Levels {
    private final Level lowest;
    private final Level highest;

    private Levels(Level lowest, Level highest) {
        this.lowest = Objects.requireNonNull(lowest, "level");
        this.highest = Objects.requireNonNull(highest, "level");
    }

    /** This level and those above. */
    public static Levels atLeast(Level level) {
        return new Levels(level, Level.REAL);
    }

    /** This level and those below. */
    public static Levels atMost(Level level) {
        return new Levels(Level.ABSTRACT, level);
    }

    /** This level alone. */
    public static Levels only(Level level) {
        return new Levels(level, level);
    }

    /** Whether the level is in the range. */
    public boolean contains(Level level) {
        return level.isAtLeast(lowest) && highest.isAtLeast(level);
    }
}
