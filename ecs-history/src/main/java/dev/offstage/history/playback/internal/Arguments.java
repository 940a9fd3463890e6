package dev.offstage.history.playback.internal;

import dev.offstage.OffstageException;

/** Refuses the speeds, times and lengths that playback cannot work with. */
public final class Arguments {
    /** Times closer than this many seconds are one moment, so that rounding never decides which tick is shown. */
    public static final double INSTANT = 1e-9;

    private Arguments() {}

    public static double finite(String what, double value) {
        return require(Double.isFinite(value), what, value, "a finite number");
    }

    public static double notNegative(String what, double value) {
        return require(Double.isFinite(value) && value >= 0, what, value, "a finite number, zero or more");
    }

    public static double positive(String what, double value) {
        return require(Double.isFinite(value) && value > 0, what, value, "a finite number above zero");
    }

    public static double speed(String what, double value) {
        return require(Math.abs(value) <= 1e6, what, value, "a number between minus and plus a million");
    }

    private static double require(boolean holds, String what, double value, String wanted) {
        if (!holds) {
            throw new OffstageException(what + " is " + value + ": use " + wanted + ".");
        }
        return value;
    }
}
