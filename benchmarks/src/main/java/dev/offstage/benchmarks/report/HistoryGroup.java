package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;
import static dev.offstage.benchmarks.report.Ratios.faster;
import static dev.offstage.benchmarks.report.Ratios.megabytes;
import static dev.offstage.benchmarks.report.Row.number;

import dev.offstage.benchmarks.scene.Crowd;
import dev.offstage.benchmarks.scene.Curves;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.KryoSnapshots;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on history: its speed against Kryo snapshots, and its size. A timeline's bytes are its own count. */
final class HistoryGroup {
    private static final int ROUNDS = 1;
    private static final int MINUTE = 3600;
    private static final int[] PERCENT_MOVING = {1, 10, 100};

    private final Timings timings;
    private final List<Row> rows = new ArrayList<>();

    // Sizes need no quiet, so they share the cores once the timings are done.
    private final CompletableFuture<Long> factoryHistoryPerMinute;
    private final CompletableFuture<Double> minutesKept;

    /** With 1%, 10% and 100% moving. */
    private final List<CompletableFuture<long[]>> crowdPerTick;

    /** Quick recordings are shorter, so what a timeline holds only once weighs more in them. */
    private HistoryGroup(Timings timings, boolean quick) {
        this.timings = timings;
        int scale = quick ? 4 : 1;
        int ticks = quick ? MINUTE / 2 : MINUTE;
        factoryHistoryPerMinute = CompletableFuture.supplyAsync(() -> scale * factoryHistoryGrowth(MINUTE / scale));
        minutesKept = CompletableFuture.supplyAsync(() -> scale * minutesKept(40_000_000 / scale));
        crowdPerTick = List.of(
                CompletableFuture.supplyAsync(() -> crowdPerTick(1, 5 * ticks)),
                CompletableFuture.supplyAsync(() -> crowdPerTick(10, ticks)),
                CompletableFuture.supplyAsync(() -> crowdPerTick(100, ticks / 4)));
    }

    static List<Row> measure(boolean quick) throws RunnerException {
        Timings timings = new Timings(
                quick,
                ROUNDS,
                Timings.Run.of("Crowd.*"),
                Timings.Run.of("Grid.*"),
                Timings.Run.of("Packed.stepBack"),
                Timings.Run.of("Village.tick"),
                Timings.Run.of("Island.*"));
        ValueRows values = new ValueRows(quick ? MINUTE / 6 : MINUTE, quick ? MINUTE / 18 : MINUTE);
        HistoryGroup group = new HistoryGroup(timings, quick);
        group.games();
        group.crowd();
        group.scenes();
        group.rows.addAll(values.measure(timings));
        return group.rows;
    }

    private void games() {
        village("default history", "dense", 4);
        village("runAgain()", "again", 4);
        village("default history and markOnAccess()", "dense access", 1.5);
        village("runAgain() and markOnAccess()", "again access", 1.5);
        Figure compare = timings.mean("Island.compare");
        rows.add(costs(
                "Island record, against Arrays.equals on its grids", timings.mean("Island.record"), compare, 1.5));
        rows.add(costs(
                "Island step back, against Arrays.equals on its grids", timings.mean("Island.stepBack"), compare, 1.5));
    }

    private void village(String name, String history, double target) {
        rows.add(costs(
                "Village tick with " + name + ", against no history",
                timings.mean("Village.tick " + history),
                timings.mean("Village.tick none"),
                target));
    }

    private void crowd() {
        Figure write = timings.mean("Crowd.kryoWrite");
        Figure read = timings.mean("Crowd.kryoRead");
        beside("Recording", "record", write, 5, 4, 1);

        double[] smaller = {400, 45, 5};
        for (int i = 0; i < PERCENT_MOVING.length; i++) {
            long[] bytes = crowdPerTick.get(i).join();
            rows.add(new Row(
                    "Size, " + PERCENT_MOVING[i] + "% moving, against Kryo and Deflater (times smaller)",
                    Figure.exactly(bytes[1] / (double) bytes[0]),
                    smaller[i],
                    true,
                    number(bytes[0] / 1e3) + " / " + number(bytes[1] / 1e3) + " kB a tick"));
        }
        beside("Step back with change marks", "stepBack", read, 15, 8, 2);
        rows.add(costs(
                "Step back without them, 1% moving, against a record",
                timings.mean("Crowd.stepBackUnmarked"), timings.mean("Crowd.record 1"), 1));
        beside("Random seek", "seek", read, 2, 1.5, 0.5);
        rows.add(faster(
                "Recording with change marks, 1% moving, against Kryo", timings.mean("Crowd.recordMarked"), write, 30));
    }

    private void scenes() {
        double raw = (double) Curves.TRANSFORMS * Curves.TRANSFORM_BYTES * MINUTE;
        double curves = Curves.record(MINUTE).bytes();
        rows.add(new Row(
                "200 transforms on curves, against raw (times smaller)",
                Figure.exactly(raw / curves),
                6,
                true,
                megabytes(curves, raw)));
        rows.add(new Row(
                "1,000 entities, 50 moving, in 40 MB (minutes kept)",
                Figure.exactly(minutesKept.join()),
                45,
                true,
                ""));
        rows.add(new Row(
                "Factory history (MB a minute)",
                Figure.exactly(factoryHistoryPerMinute.join() / Ratios.MEGABYTE),
                75,
                false,
                ""));
    }

    private void beside(String name, String method, Figure kryo, double... targets) {
        for (int i = 0; i < PERCENT_MOVING.length; i++) {
            rows.add(faster(
                    name + ", " + PERCENT_MOVING[i] + "% moving, against Kryo",
                    timings.mean("Crowd." + method + " " + PERCENT_MOVING[i]),
                    kryo,
                    targets[i]));
        }
    }

    /** How much the busy factory's history grows in so many ticks, after as many. */
    private static long factoryHistoryGrowth(int ticks) {
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, true);
        game.apply(new Command.Run(ticks - Factory.BUSY.warmUpTicks));
        long before = game.timeline().bytes();
        game.apply(new Command.Run(ticks));
        requireAllKept(game.timeline(), 0);
        return game.timeline().bytes() - before;
    }

    /** Everything that the timeline holds, per tick; then a deflated Kryo snapshot. Marks only make this quicker. */
    private static long[] crowdPerTick(int percentMoving, int ticks) {
        Crowd crowd = new Crowd(100_000, 1000 * percentMoving, true, Long.MAX_VALUE).run(ticks);
        return new long[] {crowd.timeline.bytes() / ticks, KryoSnapshots.deflatedSize(new KryoSnapshots(crowd).write())
        };
    }

    /** Of 1,000 entities with 50 moving: it runs until the budget is full, and a minute more. */
    private static double minutesKept(long budget) {
        Crowd crowd = new Crowd(1000, 50, true, budget);
        while (crowd.timeline.oldest() == 1) {
            crowd.run(MINUTE);
        }
        crowd.run(MINUTE);
        return (crowd.timeline.newest() - crowd.timeline.oldest()) / (double) MINUTE;
    }

    private static void requireAllKept(Timeline timeline, long first) {
        if (timeline.oldest() > first) {
            throw new IllegalStateException(
                    "History was evicted while it was being measured. Give java -Xmx2g or more.");
        }
    }
}
