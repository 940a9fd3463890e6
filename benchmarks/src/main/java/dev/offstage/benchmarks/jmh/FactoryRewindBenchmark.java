package dev.offstage.benchmarks.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.benchmarks.scene.Heap;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Level;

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
