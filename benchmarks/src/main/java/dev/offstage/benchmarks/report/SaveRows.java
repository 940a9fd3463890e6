package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.costs;

import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Detail;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The rows on saving and loading the busy factory. */
final class SaveRows {
    private SaveRows() {}

    static List<Row> measure(boolean quick, Figure physicsTick) throws RunnerException {
        Timings timings = new Timings(quick, 1, Timings.Run.of("Save.*"));
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, false);
        int bytes = Saves.builder("factory").build().capture(game.world()).toBytes().length;
        ColdSaves cold = new ColdSaves(quick ? 1 : 5);
        return List.of(
                costs(
                        "The game thread's share of an autosave, against a PHYSICS tick",
                        timings.mean("Save.autosave"),
                        physicsTick,
                        2),
                new Row("That save (MB)", Figure.exactly(bytes / Ratios.MEGABYTE), 2.5, false, ""),
                costs("Loading it, against a PHYSICS tick", timings.mean("Save.load"), physicsTick, 100),
                costs("The first capture in a cold JVM, against a PHYSICS tick", cold.capture, physicsTick, 60),
                costs(
                        "The game thread's share of the first load in a cold JVM, against a PHYSICS tick",
                        cold.load,
                        physicsTick,
                        100));
    }
}
