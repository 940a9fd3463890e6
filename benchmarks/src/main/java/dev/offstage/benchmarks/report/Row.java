package dev.offstage.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;

/**
 * One line of the report.
 *
 * @param atLeast whether the target is a floor rather than a ceiling
 * @param basis the measurements that the figure was worked out from
 */
record Row(String name, Figure measured, double target, boolean atLeast, String basis) {
    boolean met() {
        return atLeast ? measured.value() >= target : measured.value() <= target;
    }

    /** How many times better than the target: above 1 where it is met. NaN where the target is zero. */
    double margin() {
        return target == 0 ? Double.NaN : atLeast ? measured.value() / target : target / measured.value();
    }

    String targetText() {
        return (atLeast ? ">= " : "<= ") + number(target);
    }

    /** To three significant digits, without an exponent. */
    static String number(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
