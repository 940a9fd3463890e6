package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;

import java.util.List;
import java.util.function.Function;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on what walkers' searches cost. */
final class SearchRows {
    private SearchRows() {}

    static List<Row> measure(boolean quick) throws RunnerException {
        Timings timings = new Timings(quick, 1, Timings.Run.of("Search.run"));
        Function<String, Figure> scene = name -> timings.mean("Search.run " + name);
        return List.of(
                costs(
                        "A locked hut among 20,000 rooms, against a walk next door",
                        scene.apply("locked hut"),
                        scene.apply("next door"),
                        3),
                costs(
                        "A goal in their shut-off half, against a walk next door",
                        scene.apply("shut border"),
                        scene.apply("next door"),
                        3),
                costs(
                        "A walled-in goal on 256 by 256 tiles, against an open one",
                        scene.apply("walled in"),
                        scene.apply("open floor"),
                        3),
                costs(
                        "A first walk across 20,000 rooms, against A* over the rooms alone",
                        scene.apply("first walk"),
                        scene.apply("plain"),
                        3),
                costs(
                        "A tile edit under 50 walkers with 100 doors, against 10",
                        scene.apply("100 doors"),
                        scene.apply("10 doors"),
                        2),
                costs(
                        "The nearest of 1,000 stalls, against a walk to it",
                        scene.apply("nearest"),
                        scene.apply("to the nearest"),
                        3));
    }
}
