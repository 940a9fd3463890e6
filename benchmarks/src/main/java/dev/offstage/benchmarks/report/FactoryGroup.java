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
import org.openjdk.jmh.runner.RunnerException;

/** The rows on fidelity: the generated factory against physics everywhere, and against plain Artemis. */
final class FactoryGroup {
    private static final int ROUNDS = 2;
    private static final int MINUTE = 3600;

    private final Timings timings;

    private FactoryGroup(Timings timings) {
        this.timings = timings;
    }

    static List<Row> measure(boolean quick) throws RunnerException {
        Timings.Run ticks = Timings.Run.each(
                "Tick.tick",
                "scene",
                "busy offstage",
                "busy countdown",
                "busy entities",
                "busy abstract 50",
                "busy countdown 50",
                "busy physics",
                "busy stepped",
                "busy offstage 1000+9000",
                "busy offstage 10000",
                "slow offstage",
                "slow countdown",
                "spread offstage",
                "spread physics",
                "doors offstage",
                "doors physics");
        return new FactoryGroup(new Timings(quick, ROUNDS, ticks, Timings.Run.of("Room.act"))).rows();
    }

    private List<Row> rows() {
        Figure busy = tick("busy offstage");
        Figure physics = tick("busy physics");
        return List.of(
                faster("Tick, against every room at PHYSICS", busy, physics, 60),
                faster("Tick, against countdown", busy, tick("busy countdown"), 4),
                faster(
                        "50 rooms, none real, against countdown",
                        tick("busy abstract 50"),
                        tick("busy countdown 50"),
                        4),
                faster("Ordinary flights, against countdown", tick("busy entities"), tick("busy countdown"), 1),
                faster(
                        "Tick with recipes of 10 to 60 s, against countdown",
                        tick("slow offstage"),
                        tick("slow countdown"),
                        4),
                faster("Every shot a memo miss, against PHYSICS", tick("spread offstage"), tick("spread physics"), 2),
                costs("Doors toggling, against PHYSICS", tick("doors offstage"), tick("doors physics"), 1.25),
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
        return timings.mean("Tick.tick " + scene);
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
