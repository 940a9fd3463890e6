package dev.offstage.benchmarks.report;

import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** The row on the size of a replay file, with the recorder's defaults. */
final class ReplayFileRows {
    private static final int EDITS_IN_AN_HOUR = 720;
    private static final int TICKS_BETWEEN_EDITS = 300;

    private ReplayFileRows() {}

    static List<Row> measure() {
        try {
            Path file = Files.createTempFile("hour", ".replay");
            try {
                recordAnHour(file);
                return List.of(new Row(
                        "The replay of an hour of the built-in factory (kB)",
                        Figure.exactly(Files.size(file) / 1000.0),
                        200,
                        false,
                        "a digest every second, an edit every five"));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void recordAnHour(Path file) {
        WorldPlan plan = TiledWorld.builtIn().plan();
        Game game = Game.builder(plan).detail(Detail.ABSTRACT).build();
        Random random = new Random(1);
        try (ReplayRecorder recorder =
                ReplayRecorder.of(Saves.builder("factory").build(), game.world())) {
            recorder.start(file);
            for (int edit = 0; edit < EDITS_IN_AN_HOUR; edit++) {
                game.apply(new Command.Run(TICKS_BETWEEN_EDITS));
                String room =
                        plan.rooms().get(random.nextInt(plan.rooms().size())).name();
                Point near = new Point(random.nextInt(900), random.nextInt(500));
                game.apply(new Command.Flick(room, near, random.nextInt(360), 200));
            }
        }
    }
}
