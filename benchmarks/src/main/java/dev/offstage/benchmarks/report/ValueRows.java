package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;
import static dev.offstage.benchmarks.report.Row.number;
import static java.util.Objects.requireNonNull;

import dev.offstage.benchmarks.scene.Crowd;
import dev.offstage.benchmarks.scene.ValueScene;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The history group's rows on large and nested values, on packed history, and on the budget. */
final class ValueRows {
    private static final String CROWD = "crowd";
    private static final List<ValueScene> COLLECTIONS = List.of(ValueScene.LIST, ValueScene.QUEUE, ValueScene.MAP);

    /** By the scene's name. */
    private final Map<String, CompletableFuture<Footprint>> footprints = new LinkedHashMap<>();

    private final List<Row> rows = new ArrayList<>();
    private final int ticks;

    /**
     * Starts to record a minute of each scene. That needs no quiet, so it shares the cores.
     *
     * @param ticks in that minute
     * @param collectionTicks the same for the large collections, which take the longest to record
     */
    ValueRows(int ticks, int collectionTicks) {
        this.ticks = ticks;
        for (ValueScene scene : ValueScene.values()) {
            int length = COLLECTIONS.contains(scene) ? collectionTicks : ticks;
            footprints.put(nameOf(scene), CompletableFuture.supplyAsync(() -> {
                ValueScene.Game game = scene.start();
                game.world().setDelta(60f / length);
                return new Footprint(game.timeline(), game::run, length);
            }));
        }
        footprints.put(CROWD, CompletableFuture.supplyAsync(() -> {
            Crowd crowd = new Crowd(5000, 5000, false, 64 << 20);
            return new Footprint(crowd.timeline, crowd::run, ticks);
        }));
    }

    /** It weighs the heap, so nothing else may run meanwhile. */
    List<Row> measure(Timings timings) {
        footprints.values().forEach(CompletableFuture::join);
        sizes();
        times(timings);
        Map<String, Double> least = new LinkedHashMap<>();
        Map<String, Double> most = new LinkedHashMap<>();
        footprints.forEach((scene, footprint) -> {
            DoubleSummaryStatistics ratios = footprint.join().countOverHeap();
            least.put(scene, ratios.getMin());
            most.put(scene, ratios.getMax());
        });
        againstHeap("least", Collections.min(least.entrySet(), Map.Entry.comparingByValue()), 1, true);
        againstHeap("most", Collections.max(most.entrySet(), Map.Entry.comparingByValue()), 1.5, false);
        return rows;
    }

    private static String nameOf(ValueScene scene) {
        return scene.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private Footprint of(ValueScene scene) {
        return requireNonNull(footprints.get(nameOf(scene))).join();
    }

    private void sizes() {
        double nested = timerBytes("Nested");
        double flat = timerBytes("Flat");
        rows.add(new Row(
                "A float three objects deep, against a flat one (times the size)",
                Figure.exactly(nested / flat),
                3,
                false,
                number(nested) + " / " + number(flat) + " bytes a tick"));
        perWrite("One write a tick to an int[1000000]", ValueScene.ARRAY, 1);
        perWrite("Five writes a tick to an int[1024][1024]", ValueScene.GRID, ValueScene.GRID_WRITES);
        for (ValueScene scene : COLLECTIONS) {
            kept("One change a tick in a " + nameOf(scene) + " of 100,000", scene);
        }
    }

    private double timerBytes(String type) {
        return requireNonNull(of(ValueScene.TIMERS).bytesByType.get(type)) / (double) ValueScene.TIMER_COUNT / ticks;
    }

    private void perWrite(String name, ValueScene scene, int writes) {
        double bytes = of(scene).grownBytes / (double) writes / ticks;
        rows.add(new Row(name + " (bytes a write)", Figure.exactly(bytes), 100, false, ""));
        kept(name, scene);
    }

    private void kept(String name, ValueScene scene) {
        rows.add(new Row(
                name + " (seconds kept)",
                Figure.exactly(of(scene).secondsKept),
                60,
                true,
                number(of(scene).grownBytes / 1e3) + " kB on top of the state"));
    }

    private void times(Timings timings) {
        Figure compare = timings.mean("Grid.compare");
        rows.add(costs("Recording that grid, against Arrays.equals", timings.mean("Grid.record GRID"), compare, 2));
        rows.add(costs(
                "Recording it with marks, against Arrays.equals",
                timings.mean("Grid.record MARKED_GRID"),
                compare,
                0.05));
        for (int moving : new int[] {10, 100}) {
            rows.add(costs(
                    "Step back through packed history, " + moving + "% of 5,000 moving, p99.9 against the median",
                    timings.percentile("Packed.stepBack " + moving, 99.9),
                    timings.percentile("Packed.stepBack " + moving, 50),
                    20));
        }
    }

    private void againstHeap(String end, Map.Entry<String, Double> scene, double target, boolean atLeast) {
        rows.add(new Row(
                "bytes() against the live heap, " + end + " of all scenes (times the size)",
                Figure.exactly(scene.getValue()),
                target,
                atLeast,
                "in the scene '" + scene.getKey() + "'"));
    }
}
