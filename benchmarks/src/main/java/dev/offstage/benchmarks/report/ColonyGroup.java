package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;
import static dev.offstage.benchmarks.report.Ratios.faster;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on life off screen: the colony against walkers written by hand, and against physics everywhere; and searches. */
final class ColonyGroup {
    private static final int ROUNDS = 2;

    private ColonyGroup() {}

    static List<Row> measure(boolean quick) throws RunnerException {
        Timings timings = new Timings(
                quick,
                ROUNDS,
                Timings.Run.each(
                        "Colony.tick", "scene", "alarms abstract 200", "walkers abstract 200", "meetings abstract 200"),
                Timings.Run.each("Colony.tick", "scene", "meetings physics 200", "meetings abstract 2000")
                        .inFewCalls());
        Figure walkers = timings.mean("Colony.tick walkers abstract 200");
        Figure meetings = timings.mean("Colony.tick meetings abstract 200");
        List<Row> rows = new ArrayList<>(List.of(
                costs(
                        "Colony, against walkers on alarms",
                        walkers,
                        timings.mean("Colony.tick alarms abstract 200"),
                        1.5),
                costs("Meetings on everywhere, against off", meetings, walkers, 2),
                faster(
                        "Colony with meetings, against PHYSICS",
                        meetings,
                        timings.mean("Colony.tick meetings physics 200"),
                        10),
                costs(
                        "Ten times the colony, with meetings",
                        timings.mean("Colony.tick meetings abstract 2000"),
                        meetings,
                        20)));
        rows.addAll(SearchRows.measure(quick));
        return rows;
    }
}
