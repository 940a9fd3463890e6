package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.ValueScene;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Recording a tile grid with a few writes a tick, beside one comparison of it with a copy. */
@SuppressWarnings("NullAway.Init")
public class GridBenchmark extends Defaults {
    /** Ready to record a tick. */
    @State(Scope.Thread)
    public static class Live {
        @Param({"GRID", "MARKED_GRID"})
        public ValueScene scene;

        ValueScene.Game game;

        @Setup
        public void build() {
            game = scene.start();
            Heap.collect();
        }

        @Setup(Level.Invocation)
        public void simulate() {
            game.simulate();
        }
    }

    /** Equal, so that the comparison reads them to the end. */
    @State(Scope.Thread)
    public static class Copies {
        final int[][] tiles = ValueScene.tiles();
        final int[][] copy = ValueScene.tiles();

        @Setup
        public void settle() {
            Heap.collect();
        }
    }

    @Benchmark
    public void record(Live live) {
        live.game.timeline().record();
    }

    @Benchmark
    public boolean compare(Copies copies) {
        boolean equal = true;
        for (int y = 0; y < copies.tiles.length; y++) {
            equal &= Arrays.equals(copies.tiles[y], copies.copy[y]);
        }
        return equal;
    }
}
