package dev.offstage.fidelity;

/** How much of a room is simulated, from least to most. Logical state is the same at every level. */
public enum Level {
    /** Neither physics nor presentation: flights sleep until their legs end. */
    ABSTRACT,
    /** Bodies are stepped on every tick, with no presentation. */
    PHYSICS,
    /** Physics and presentation. */
    REAL;

    /** Whether this level is {@code other} or above. */
    public boolean isAtLeast(Level other) {
        return compareTo(other) >= 0;
    }
}
