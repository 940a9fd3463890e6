package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.Village;
import dev.offstage.history.History;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One tick of a village of 2,000 rooms, with its record. */
@SuppressWarnings("NullAway.Init")
public class VillageBenchmark extends Defaults {
    /** Until its routes are remembered. JMH warms up by the clock, which would give the quickest kind many more ticks. */
    private static final int UNRECORDED_TICKS = 15_000;

    /** The kind of history, and whether the game has asked for marks on access. */
    @Param({"none", "dense", "again", "dense access", "again access"})
    public String history;

    private Village.Game game;

    @Setup
    public void build() {
        History kept = history.startsWith("dense")
                ? new History()
                : history.startsWith("again") ? History.builder().runAgain().build() : null;
        game = Village.of(2000, kept, state -> {
            if (history.endsWith("access")) {
                state.markOnAccess();
            }
        });
        for (int i = 0; i < UNRECORDED_TICKS; i++) {
            game.world().process();
        }
        game.run(Village.WARM_UP_TICKS);
        Heap.collect();
    }

    @Benchmark
    public void tick() {
        game.run(1);
    }
}
