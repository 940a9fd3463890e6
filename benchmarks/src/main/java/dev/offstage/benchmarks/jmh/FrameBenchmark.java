package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.Ticks;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One tick of a factory as a real frame has it: after other work, which is not timed, has had the cache. */
@SuppressWarnings("NullAway.Init")
public class FrameBenchmark extends Defaults {
    private static final int OTHER_BYTES = 8 << 20;
    private static final int CACHE_LINE = 64;

    /** As {@link Ticks#of} takes it. */
    @Param({"busy offstage", "busy countdown", "busy arrays"})
    public String scene;

    private final byte[] other = new byte[OTHER_BYTES];
    private Runnable tick;

    @Setup
    public void build() {
        tick = Ticks.of(scene);
        Heap.collect();
    }

    @Setup(Level.Invocation)
    public void doOtherWork() {
        for (int at = 0; at < other.length; at += CACHE_LINE) {
            other[at]++;
        }
    }

    @Benchmark
    public void tick() {
        tick.run();
    }
}
