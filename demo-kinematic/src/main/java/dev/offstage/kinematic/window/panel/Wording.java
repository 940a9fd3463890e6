package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.factory.Proof;
import java.util.Locale;

/** How figures are written, the same in every panel. */
final class Wording {
    /** Timing noise can make up a smaller ratio than this. */
    private static final double LEAST_RATIO = 1.25;

    private Wording() {}

    static String count(double count) {
        return String.format(Locale.ROOT, "%,.0f", count);
    }

    static String millis(double millis) {
        return String.format(Locale.ROOT, millis < 1 ? "%.3f ms" : millis < 10 ? "%.2f ms" : "%.1f ms", millis);
    }

    /** How many times as long a tick took with every room real. */
    static String speedUp(Proof proof) {
        return times((double) proof.allReal().medianNanos(), (double)
                proof.asPlayed().medianNanos());
    }

    /** How many times as many physics steps were taken with every room real. */
    static String stepsSaved(Proof proof) {
        return times((double) Math.max(1, proof.allReal().steps()), (double)
                Math.max(1, proof.asPlayed().steps()));
    }

    private static String times(double cost, double other) {
        double ratio = cost / Math.max(other, 1e-9);
        return ratio < LEAST_RATIO && ratio > 1 / LEAST_RATIO
                ? "the same"
                : String.format(Locale.ROOT, ratio < 10 ? "%.1f×" : "%,.0f×", ratio);
    }

    static String digest(long digest) {
        return String.format(Locale.ROOT, "%016x", digest);
    }

    /** Such as 4:05, or 1:04:05. */
    static String clock(double ticks) {
        long seconds = (long) (ticks / 60);
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    /** Such as 4.5 s, or 4:05 from a minute on. */
    static String span(double ticks) {
        return ticks < 3600 ? String.format(Locale.ROOT, "%.1f s", ticks / 60) : clock(ticks);
    }
}
