package dev.offstage.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * JMH's results for some benchmarks, in microseconds. A round is one fork of each. Rounds follow each other, rather than
 * a benchmark's forks, so that a machine that drifts does so for both sides of a ratio.
 */
final class Timings {
    /** How long a benchmark runs. */
    enum Length {
        /** In every round. */
        FULL,
        /** In the first round alone. */
        ONCE,
        /** Once, and with no warm-up: each call takes seconds, and the set-up has already made one. */
        FEW_CALLS
    }

    /**
     * Benchmarks to run.
     *
     * @param name the class without its suffix, and the method or {@code *}
     * @param parameter the one that takes these values; with none, it takes all that the benchmark declares
     */
    record Run(String name, String parameter, List<String> values, Length length) {
        static Run of(String name) {
            return each(name, "");
        }

        static Run each(String name, String parameter, String... values) {
            return new Run(name, parameter, List.of(values), Length.FULL);
        }

        Run once() {
            return new Run(name, parameter, values, Length.ONCE);
        }

        Run inFewCalls() {
            return new Run(name, parameter, values, Length.FEW_CALLS);
        }
    }

    private final Map<String, List<RunResult>> results = new HashMap<>();

    /** JMH's own log goes to standard error, as the sign of progress. */
    Timings(boolean quick, int rounds, Run... runs) throws RunnerException {
        for (int round = 0; round < (quick ? 1 : rounds); round++) {
            for (Run run : runs) {
                if (round > 0 && run.length() != Length.FULL) {
                    continue;
                }
                new Runner(
                                options(run, quick),
                                OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL))
                        .run()
                        .forEach(result -> results.computeIfAbsent(nameOf(result), unused -> new ArrayList<>())
                                .add(result));
            }
        }
    }

    private static Options options(Run run, boolean quick) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("\\." + run.name().replace(".", "Benchmark\\.").replace("*", ".*") + "$")
                .shouldFailOnError(true)
                .forks(1)
                .warmupIterations(quick ? 2 : 6)
                .warmupTime(TimeValue.milliseconds(quick ? 500 : 700))
                .measurementIterations(4)
                .measurementTime(TimeValue.milliseconds(quick ? 150 : 750));
        if (run.length() == Length.FEW_CALLS) {
            options.warmupIterations(0).measurementIterations(quick ? 2 : 3);
        }
        if (!run.values().isEmpty()) {
            options.param(run.parameter(), run.values().toArray(String[]::new));
        }
        return options.build();
    }

    /** Such as {@code Crowd.record 10}: class, method and parameter. */
    private static String nameOf(RunResult result) {
        String name = result.getParams().getBenchmark().replaceAll(".*\\.(\\w+)Benchmark\\.", "$1.");
        for (String parameter : result.getParams().getParamsKeys()) {
            name += " " + result.getParams().getParam(parameter);
        }
        return name;
    }

    Figure mean(String name) {
        return figure(name, Statistics::getMean);
    }

    Figure percentile(String name, double percent) {
        return figure(name, statistics -> statistics.getPercentile(percent));
    }

    /** The mean over the rounds. The error is taken over those too, or over the iterations if there is only one. */
    private Figure figure(String name, ToDoubleFunction<Statistics> measure) {
        ListStatistics rounds = new ListStatistics();
        ListStatistics iterations = new ListStatistics();
        for (RunResult round : requireNonNull(results.get(name), name)) {
            rounds.addValue(measure.applyAsDouble(round.getPrimaryResult().getStatistics()));
            for (IterationResult iteration : round.getAggregatedResult().getIterationResults()) {
                iterations.addValue(
                        measure.applyAsDouble(iteration.getPrimaryResult().getStatistics()));
            }
        }
        ListStatistics spread = rounds.getN() > 1 ? rounds : iterations;
        return new Figure(rounds.getMean(), spread.getStandardDeviation() / Math.sqrt((double) spread.getN()));
    }
}
