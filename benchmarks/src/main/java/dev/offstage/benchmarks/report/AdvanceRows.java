package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;
import static dev.offstage.benchmarks.report.Ratios.faster;

import dev.offstage.benchmarks.jmh.AdvanceBenchmark;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on jumping over idle ticks. */
final class AdvanceRows {
    private AdvanceRows() {}

    static List<Row> measure(boolean quick) throws RunnerException {
        Timings timings = new Timings(
                quick, 1, Timings.Run.of("Advance.*"), Timings.Run.each("Tick.tick", "scene", "slow countdown 20"));
        // Countdowns cost the same on every tick, so their night is its ticks times one.
        Figure countedDown =
                timings.mean("Tick.tick slow countdown 20").over(Figure.exactly(1.0 / AdvanceBenchmark.EIGHT_HOURS));
        return List.of(
                costs(
                        "A game year with 1,000 alarms, against ringing them",
                        timings.mean("Advance.year"),
                        timings.mean("Advance.ringing"),
                        10),
                faster(
                        "Eight hours of a slow 20-room factory asleep, against ticking",
                        timings.mean("Advance.sleeping"),
                        timings.mean("Advance.ticking"),
                        3),
                faster(
                        "That night, against naive Artemis countdowns ticking through it",
                        timings.mean("Advance.sleeping"),
                        countedDown,
                        1));
    }
}
