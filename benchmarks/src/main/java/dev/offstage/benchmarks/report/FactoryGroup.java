package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;
import static dev.offstage.benchmarks.report.Ratios.faster;

import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.lang.ref.Reference;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on fidelity: the generated factory and the town, against physics everywhere and against versions by hand. */
final class FactoryGroup {
    private static final int ROUNDS = 2;
    private static final int MINUTE = 3600;

    private final Timings timings;

    private final Yardsticks yardsticks;

    private FactoryGroup(Timings timings, Yardsticks yardsticks) {
        this.timings = timings;
        this.yardsticks = yardsticks;
    }

    /** Only the main scenes get a second round, which keeps the group within ten minutes. */
    static List<Row> measure(boolean quick, Yardsticks yardsticks) throws RunnerException {
        Timings.Run main = Timings.Run.each(
                "Tick.tick",
                "scene",
                Yardsticks.ABSTRACT,
                "busy countdown",
                "busy arrays",
                "busy entities",
                Yardsticks.PHYSICS,
                "town offstage",
                "town physics");
        Timings.Run others = Timings.Run.each(
                "Tick.tick",
                "scene",
                "busy queue",
                "busy wheel",
                "busy stepped",
                "busy offstage 1000+9000",
                "busy offstage 10000",
                "busy abstract 50",
                "busy countdown 50",
                "slow offstage",
                "slow countdown",
                "spread offstage",
                "spread physics",
                "doors offstage",
                "doors physics");
        Timings timings = new Timings(
                quick,
                ROUNDS,
                main,
                Timings.Run.of("Room.act"),
                others.once(),
                Timings.Run.of("Frame.tick").once());
        FactoryGroup group = new FactoryGroup(timings, yardsticks);
        return Stream.concat(group.againstBaselines().stream(), group.otherRows().stream())
                .toList();
    }

    private List<Row> againstBaselines() {
        Figure busy = tick(Yardsticks.ABSTRACT);
        Figure naive = tick("busy countdown");
        Figure inFrame = timings.mean("Frame.tick busy offstage");
        return List.of(
                faster("Tick, against every room at PHYSICS", busy, tick(Yardsticks.PHYSICS), 45),
                faster("Tick, against naive Artemis countdowns", busy, naive, 3.5),
                faster("Tick, against countdowns in arrays", busy, tick("busy arrays"), 1),
                faster("Tick, against a PriorityQueue", busy, tick("busy queue"), 1),
                costs("Tick, against a timing wheel of ints, the limit", busy, tick("busy wheel"), 16),
                faster(
                        "After 8 MB of other work, against naive Artemis countdowns",
                        inFrame,
                        timings.mean("Frame.tick busy countdown"),
                        3.5),
                faster(
                        "After 8 MB of other work, against countdowns in arrays",
                        inFrame,
                        timings.mean("Frame.tick busy arrays"),
                        1),
                faster(
                        "50 rooms, none real, against naive Artemis countdowns",
                        tick("busy abstract 50"),
                        tick("busy countdown 50"),
                        4),
                faster("Ordinary flights, against naive Artemis countdowns", tick("busy entities"), naive, 1.25),
                faster(
                        "Recipes of 10 to 60 s, against naive Artemis countdowns",
                        tick("slow offstage"),
                        tick("slow countdown"),
                        4));
    }

    private List<Row> otherRows() {
        Figure busy = tick(Yardsticks.ABSTRACT);
        Figure physics = tick(Yardsticks.PHYSICS);
        return List.of(
                faster("The town, against the town at PHYSICS", tick("town offstage"), tick("town physics"), 16),
                faster(
                        "Every shot a memo miss, against the same shots at PHYSICS",
                        tick("spread offstage"),
                        tick("spread physics"),
                        2),
                costs(
                        "Doors toggling, against the same doors at PHYSICS",
                        tick("doors offstage"),
                        tick("doors physics"),
                        1.25),
                costs("PHYSICS, against a plain Artemis system", physics, tick("busy stepped"), 1.25),
                costs(
                        "Entering and leaving a room, p99, against a PHYSICS tick",
                        timings.percentile("Room.act visit", 99),
                        physics,
                        0.1),
                costs(
                        "Editing a room, p99, against a PHYSICS tick",
                        timings.percentile("Room.act edit", 99),
                        physics,
                        0.1),
                allocation(),
                costs("10,000 rooms against 1,000", tick("busy offstage 10000"), busy, 20),
                memory(),
                costs("9,000 idle rooms added", tick("busy offstage 1000+9000"), busy, 1.25));
    }

    private Figure tick(String scene) {
        return yardsticks.offer(scene, timings.mean("Tick.tick " + scene));
    }

    /**
     * In the second minute of the busy factory without history: in the median second, and on average. They differ because
     * a pool or a list still grows whenever it meets a new peak.
     */
    private static Row allocation() {
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, false);
        game.apply(new Command.Run(MINUTE - Factory.BUSY.warmUpTicks));
        Command second = new Command.Run(60);
        Runnable run = () -> game.apply(second);
        long[] bytes =
                LongStream.range(0, 60).map(i -> Heap.allocatedBy(run)).sorted().toArray();
        return new Row(
                "Allocation per tick, in the median second (bytes)",
                Figure.exactly(bytes[bytes.length / 2] / 60.0),
                0,
                false,
                Row.number(LongStream.of(bytes).sum() / (double) MINUTE) + " on average");
    }

    private static Row memory() {
        double small = heapOfFactory(1000);
        double large = heapOfFactory(10_000);
        return new Row(
                "10,000 rooms against 1,000 (times the memory)",
                Figure.exactly(large / small),
                11,
                false,
                Ratios.megabytes(large, small));
    }

    private static long heapOfFactory(int rooms) {
        long before = Heap.liveBytes();
        Game game = Factory.BUSY.warm(rooms, 0, Detail.AUTO, false);
        try {
            return Heap.liveBytes() - before;
        } finally {
            Reference.reachabilityFence(game);
        }
    }
}
