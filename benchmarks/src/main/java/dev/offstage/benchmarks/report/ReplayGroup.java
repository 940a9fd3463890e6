package dev.offstage.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on saves, on history by running again and on advancing. Most are set against a tick with every room real. */
final class ReplayGroup {
    private ReplayGroup() {}

    static List<Row> measure(boolean quick, Yardsticks yardsticks) throws RunnerException {
        Figure physicsTick = yardsticks.tick(Yardsticks.PHYSICS);
        List<Row> rows = new ArrayList<>();
        rows.addAll(SaveRows.measure(quick, physicsTick));
        rows.addAll(AdvanceRows.measure(quick));
        rows.addAll(ReplayFileRows.measure());
        rows.addAll(RunAgainRows.measure(quick, physicsTick));
        return rows;
    }
}
