package dev.offstage.history.playback;

import dev.offstage.OffstageException;

/** Refuses the speeds, times and lengths that playback cannot work with. */
final class Numbers {
    /** Times closer than this many seconds are one moment, so that rounding never decides which tick is shown. */
    static final double INSTANT = 1e-9;

    private Numbers() {}

    static double finite(String what, double value) {
        return require(Double.isFinite(value), what, value, "a finite number");
    }

    static double notNegative(String what, double value) {
        return require(Double.isFinite(value) && value >= 0, what, value, "a finite number, zero or more");
    }

    static double positive(String what, double value) {
        return require(Double.isFinite(value) && value > 0, what, value, "a finite number above zero");
    }

    static double speed(String what, double value) {
        return require(Math.abs(value) <= 1e6, what, value, "a number between minus and plus a million");
    }

    private static double require(boolean holds, String what, double value, String wanted) {
        if (!holds) {
            throw new OffstageException(what + " is " + value + ": use " + wanted + ".");
        }
        return value;
    }
}
