package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.history.save.LoadReport;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Saving and loading the busy factory, with ten seconds of play before each. */
@SuppressWarnings("NullAway.Init")
public class SaveBenchmark extends Defaults {
    /** Long enough for every machine to have worked and every flight to be another. */
    private static final int TICKS_BETWEEN = 600;

    // An iteration has room for very few of either, so JMH's own warm-up would leave the code half compiled.
    private static final int WARM_UP_CAPTURES = 40;
    private static final int WARM_UP_LOADS = 2;

    private final Saves saves = Saves.builder("factory").build();
    private Game game;
    private Path file;
    private CompletableFuture<Path> written;

    @Setup
    public void build(BenchmarkParams params) throws IOException {
        game = Factory.BUSY.warm(1000, 0, Detail.AUTO, false);
        file = Files.createTempFile("factory", ".sav");
        written = saves.saveInBackground(game.world(), file);
        written.join();
        if (params.getBenchmark().endsWith(".load")) {
            IntStream.range(0, WARM_UP_LOADS).forEach(unused -> load());
        } else {
            for (int i = 0; i < WARM_UP_CAPTURES; i++) {
                game.apply(new Command.Run(TICKS_BETWEEN / 10));
                saves.capture(game.world());
            }
        }
        Heap.collect();
    }

    @Setup(Level.Invocation)
    public void play() {
        game.apply(new Command.Run(TICKS_BETWEEN));
        written.join();
    }

    @TearDown
    public void deleteFile() throws IOException {
        Files.delete(written.join());
    }

    /** All that the game's thread does. */
    @Benchmark
    public void autosave() {
        written = saves.saveInBackground(game.world(), file);
    }

    /** From the file into the running game. */
    @Benchmark
    public LoadReport load() {
        return saves.load(game.world(), file);
    }
}
