package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Colony;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.fidelity.Level;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A tick of the colony, as the mean over whole days. */
@SuppressWarnings("NullAway.Init")
public class ColonyBenchmark extends Defaults {
    /** How its people get about, the level of every room, and the number of rooms. */
    @Param({
        "alarms abstract 200",
        "walkers abstract 200",
        "meetings abstract 200",
        "meetings physics 200",
        "meetings abstract 2000"
    })
    public String scene;

    private Colony colony;

    @Setup
    public void build() {
        String[] words = scene.toUpperCase(Locale.ROOT).split(" ", -1);
        colony = Colony.of(Integer.parseInt(words[2]), Colony.Way.valueOf(words[0]), Level.valueOf(words[1]));
        colony.run(Colony.DAY);
        Heap.collect();
    }

    @Benchmark
    @OperationsPerInvocation(Colony.DAY)
    public void tick() {
        colony.run(Colony.DAY);
    }
}
