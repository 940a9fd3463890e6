package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.Island;
import dev.offstage.history.Timeline;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Recording the island and stepping it back, in the default budget, beside one comparison of its grids with copies. */
@SuppressWarnings("NullAway.Init")
public class IslandBenchmark extends Defaults {
    private static final int TICKS = 120;

    /** An island with two seconds of history. */
    @State(Scope.Thread)
    public abstract static class Recorded {
        Island island;

        @Setup
        public void build() {
            island = Island.create();
            for (int i = 0; i < TICKS; i++) {
                island.simulate();
                island.timeline().record();
            }
            if (island.timeline().oldest() != 1) {
                throw new IllegalStateException("The default budget does not hold the island's history.");
            }
            Heap.collect();
        }
    }

    /** Ready to record a tick. */
    @State(Scope.Thread)
    public static class Live extends Recorded {
        @Setup(Level.Invocation)
        public void simulate() {
            island.simulate();
        }
    }

    /** With a tick to step back to. */
    @State(Scope.Thread)
    public static class Past extends Recorded {
        @Setup(Level.Invocation)
        public void startOver() {
            Timeline timeline = island.timeline();
            if (timeline.tick() == timeline.oldest()) {
                timeline.seek(timeline.newest());
            }
        }
    }

    /** Equal to the island's, so that the comparison reads them to the end. */
    @State(Scope.Thread)
    public static class Copies {
        Island.Grids grids;

        @Setup
        public void build() {
            grids = Island.create().copyGrids();
            Heap.collect();
        }
    }

    @Benchmark
    public void record(Live live) {
        live.island.timeline().record();
    }

    @Benchmark
    public boolean stepBack(Past past) {
        return past.island.timeline().step(-1);
    }

    @Benchmark
    public boolean compare(Copies copies) {
        return copies.grids.areUnchanged();
    }
}
