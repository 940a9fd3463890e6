package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.Ticks;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One tick of a factory, straight after the last, so that what fits in the cache stays there. */
@SuppressWarnings("NullAway.Init")
public class TickBenchmark extends Defaults {
    /** As {@link Ticks#of} takes it. */
    @Param({
        "busy offstage",
        "busy physics",
        "busy countdown",
        "busy arrays",
        "busy queue",
        "busy wheel",
        "busy stepped",
        "busy entities",
        "busy abstract 50",
        "busy countdown 50",
        "town offstage",
        "town physics",
        "slow offstage",
        "slow countdown",
        "slow countdown 20",
        "spread offstage",
        "spread physics",
        "doors offstage",
        "doors physics",
        "busy offstage 10000",
        "busy offstage 1000+9000"
    })
    public String scene;

    private Runnable tick;

    @Setup
    public void build() {
        tick = Ticks.of(scene);
        Heap.collect();
    }

    @Benchmark
    public void tick() {
        tick.run();
    }
}
