package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Row.number;

/** Makes the rows that set one measurement against another. */
final class Ratios {
    static final double MEGABYTE = 1e6;

    private Ratios() {}

    static Row faster(String name, Figure ours, Figure theirs, double target) {
        return new Row(name + " (times as fast)", theirs.over(ours), target, true, micros(ours, theirs));
    }

    static Row costs(String name, Figure ours, Figure theirs, double target) {
        return new Row(name + " (times the cost)", ours.over(theirs), target, false, micros(ours, theirs));
    }

    static String megabytes(double ours, double theirs) {
        return number(ours / MEGABYTE) + " / " + number(theirs / MEGABYTE) + " MB";
    }

    private static String micros(Figure ours, Figure theirs) {
        return number(ours.value()) + " / " + number(theirs.value()) + " us";
    }
}
