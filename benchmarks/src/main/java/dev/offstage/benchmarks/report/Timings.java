package dev.offstage.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** The results of one JMH run of every benchmark, in microseconds. */
final class Timings {
    private final Map<String, RunResult> results = new HashMap<>();

    /** JMH's own log goes to standard error, as the sign of progress. */
    Timings(boolean quick) throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder().shouldFailOnError(true);
        if (quick) {
            options.forks(1)
                    .warmupIterations(2)
                    .warmupTime(TimeValue.milliseconds(750))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.milliseconds(300));
        }
        Runner runner =
                new Runner(options.build(), OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL));
        for (RunResult result : runner.run()) {
            String name = result.getParams().getBenchmark().replaceAll(".*\\.(\\w+)Benchmark\\.", "$1.");
            for (String parameter : result.getParams().getParamsKeys()) {
                name += " " + result.getParams().getParam(parameter);
            }
            results.put(name, result);
        }
    }

    /** The name is like {@code Crowd.record 10}: class, method and parameter. */
    Figure mean(String name) {
        return overIterations(name, Statistics::getMean);
    }

    Figure percentile(String name, double percent) {
        return overIterations(name, statistics -> statistics.getPercentile(percent));
    }

    private Figure overIterations(String name, ToDoubleFunction<Statistics> measure) {
        ListStatistics values = new ListStatistics();
        for (BenchmarkResult fork : requireNonNull(results.get(name), name).getBenchmarkResults()) {
            for (IterationResult iteration : fork.getIterationResults()) {
                values.addValue(
                        measure.applyAsDouble(iteration.getPrimaryResult().getStatistics()));
            }
        }
        return new Figure(values.getMean(), values.getStandardDeviation() / Math.sqrt((double) values.getN()));
    }
}
