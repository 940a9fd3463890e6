package dev.offstage.fidelity.ballistics;

import dev.offstage.OffstageException;

/** Refuses the numbers that a shape or a layout cannot have. */
final class Numbers {
    /** Beyond this a double is too coarse for the margins that contacts need. */
    private static final double LARGEST = 1e9;

    private Numbers() {}

    static double finite(String what, double value) {
        if (!(Math.abs(value) <= LARGEST)) {
            throw new OffstageException(what + " must be a finite number from -1e9 to 1e9, not " + value + ".");
        }
        return value;
    }

    static double notNegative(String what, double value) {
        if (finite(what, value) < 0) {
            throw new OffstageException(what + " must be 0 or more, not " + value + ".");
        }
        return value;
    }
}
