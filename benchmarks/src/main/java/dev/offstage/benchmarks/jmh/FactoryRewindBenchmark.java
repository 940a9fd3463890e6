package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Detail;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** One step back in the busy factory. */
@SuppressWarnings("NullAway.Init")
public class FactoryRewindBenchmark extends Defaults {
    private Game game;

    @Setup
    public void build() {
        game = Factory.BUSY.warm(1000, 0, Detail.AUTO, true);
        Heap.collect();
    }

    @Setup(Level.Invocation)
    public void stayRecent() {
        if (game.timeline().tick() <= game.timeline().newest() - CrowdBenchmark.RECENT_TICKS) {
            game.timeline().seek(game.timeline().newest());
        }
    }

    @Benchmark
    public boolean stepBack() {
        return game.timeline().step(-1);
    }
}
