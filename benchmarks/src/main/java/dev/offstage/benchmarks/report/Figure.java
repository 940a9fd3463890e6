package dev.offstage.benchmarks.report;

/** A measurement and its standard error, which is zero for a count. */
record Figure(double value, double error) {
    static Figure exactly(double value) {
        return new Figure(value, 0);
    }

    Figure over(Figure other) {
        double ratio = value / other.value;
        return new Figure(ratio, Math.hypot(error / other.value, ratio * other.error / other.value));
    }
}
