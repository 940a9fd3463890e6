package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Row.number;

import dev.offstage.benchmarks.scene.Curves;
import java.util.ArrayList;
import java.util.List;

/** Works every row of the report out from the measurements. */
final class Targets {
    private static final int[] PERCENT_MOVING = {1, 10, 100};

    private final Timings timings;
    private final Sizes sizes;
    private final List<Row> rows = new ArrayList<>();

    private Targets(Timings timings, Sizes sizes) {
        this.timings = timings;
        this.sizes = sizes;
    }

    static List<Row> measure(Timings timings, Sizes sizes) {
        Targets targets = new Targets(timings, sizes);
        targets.fidelity();
        targets.crowd();
        targets.scenes();
        return targets.rows;
    }

    private void fidelity() {
        faster("Tick, against every room at PHYSICS", tick("busy offstage"), tick("busy physics"), 25);
        faster("Tick, against countdown", tick("busy offstage"), tick("busy countdown"), 1);
        faster("Tick with recipes of 10 to 60 s, against countdown", tick("slow offstage"), tick("slow countdown"), 4);
        faster("Every shot a memo miss, against PHYSICS", tick("spread offstage"), tick("spread physics"), 2);
        costs("Doors toggling, against PHYSICS", tick("doors offstage"), tick("doors physics"), 1.25);
        costs("PHYSICS, against a plain Artemis system", tick("busy physics"), tick("busy stepped"), 1.25);

        costs(
                "Entering and leaving a room, p99, against a PHYSICS tick",
                timings.percentile("Room.act visit", 99),
                tick("busy physics"),
                0.1);
        costs(
                "Editing a room, p99, against a PHYSICS tick",
                timings.percentile("Room.act edit", 99),
                tick("busy physics"),
                0.1);
        double[] allocation = sizes.allocationPerTick.join();
        rows.add(new Row(
                "Allocation per tick, in the median second (bytes)",
                Figure.exactly(allocation[0]),
                0,
                false,
                number(allocation[1]) + " on average"));
        costs("10,000 rooms against 1,000", tick("busy offstage 10000"), tick("busy offstage"), 25);
        double large = sizes.heapOfLargeFactory;
        double small = sizes.heapOfFactory;
        rows.add(new Row(
                "10,000 rooms against 1,000 (times the memory)",
                Figure.exactly(large / small),
                11,
                false,
                megabytes(large, small)));
        costs("9,000 idle rooms added", tick("busy offstage 1000+9000"), tick("busy offstage"), 1.5);
    }

    private void crowd() {
        Figure write = timings.mean("Crowd.kryoWrite");
        Figure read = timings.mean("Crowd.kryoRead");
        beside("Recording", "record", write, 5, 4, 1);

        double[] smaller = {400, 45, 5};
        for (int i = 0; i < PERCENT_MOVING.length; i++) {
            long[] bytes = sizes.crowdPerTick.get(i).join();
            rows.add(new Row(
                    "Size, " + PERCENT_MOVING[i] + "% moving, against Kryo and Deflater (times smaller)",
                    Figure.exactly(bytes[1] / (double) bytes[0]),
                    smaller[i],
                    true,
                    number(bytes[0] / 1e3) + " / " + number(bytes[1] / 1e3) + " kB a tick"));
        }
        beside("Step back", "stepBack", read, 15, 8, 2);
        beside("Random seek", "seek", read, 2, 1.5, 0.5);
        faster("Recording with change marks, 1% moving, against Kryo", timings.mean("Crowd.recordMarked"), write, 30);
    }

    private void scenes() {
        double raw = (double) Curves.TRANSFORMS * Curves.TRANSFORM_BYTES * Sizes.MINUTE;
        double curves = Curves.record(Sizes.MINUTE).bytes();
        rows.add(new Row(
                "200 transforms on curves, against raw (times smaller)",
                Figure.exactly(raw / curves),
                6,
                true,
                megabytes(curves, raw)));
        rows.add(new Row(
                "1,000 entities, 50 moving, in 40 MB (minutes kept)",
                Figure.exactly(sizes.minutesKept.join()),
                45,
                true,
                ""));
        costs("Factory tick with history, against without", tick("busy history"), tick("busy offstage"), 3);
        costs(
                "Factory step back, against a tick without history",
                timings.mean("FactoryRewind.stepBack"),
                tick("busy offstage"),
                5);
        rows.add(new Row(
                "Factory history (MB a minute)",
                Figure.exactly(sizes.factoryHistoryPerMinute.join() / Sizes.MEGABYTE),
                75,
                false,
                ""));
    }

    private Figure tick(String scene) {
        return timings.mean("Tick.tick " + scene);
    }

    private void beside(String name, String method, Figure kryo, double... targets) {
        for (int i = 0; i < PERCENT_MOVING.length; i++) {
            faster(
                    name + ", " + PERCENT_MOVING[i] + "% moving, against Kryo",
                    timings.mean("Crowd." + method + " " + PERCENT_MOVING[i]),
                    kryo,
                    targets[i]);
        }
    }

    private void faster(String name, Figure ours, Figure theirs, double target) {
        rows.add(new Row(name + " (times as fast)", theirs.over(ours), target, true, micros(ours, theirs)));
    }

    private void costs(String name, Figure ours, Figure theirs, double target) {
        rows.add(new Row(name + " (times the cost)", ours.over(theirs), target, false, micros(ours, theirs)));
    }

    private static String micros(Figure ours, Figure theirs) {
        return number(ours.value()) + " / " + number(theirs.value()) + " us";
    }

    private static String megabytes(double ours, double theirs) {
        return number(ours / Sizes.MEGABYTE) + " / " + number(theirs / Sizes.MEGABYTE) + " MB";
    }
}
