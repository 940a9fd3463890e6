package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Crowd;
import dev.offstage.benchmarks.scene.Heap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Each step back through a minute of 5,000 entities with change marks, nearly all of which is packed. */
@SuppressWarnings("NullAway.Init")
@BenchmarkMode(Mode.SampleTime)
public class PackedBenchmark extends Defaults {
    @Param({"10", "100"})
    public int percentMoving;

    private Crowd crowd;

    @Setup
    public void build() {
        crowd = new Crowd(5000, 50 * percentMoving, true, 2L << 30).run(3600);
        Heap.collect();
    }

    @Setup(Level.Invocation)
    public void startOver() {
        if (crowd.timeline.tick() == crowd.timeline.oldest()) {
            crowd.timeline.seek(crowd.timeline.newest());
        }
    }

    @Benchmark
    public boolean stepBack() {
        return crowd.timeline.step(-1);
    }
}
