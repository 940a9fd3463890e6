package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Crowd;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.KryoSnapshots;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** History of 100,000 entities, beside a Kryo snapshot per tick. Simulating them is not timed. */
@SuppressWarnings("NullAway.Init")
public class CrowdBenchmark extends Defaults {
    private static final int RECENT_TICKS = 120;

    private static final int SIZE = 100_000;

    /** A crowd with enough history that packing and keyframes are under way. */
    @State(Scope.Thread)
    public abstract static class Recorded {
        Crowd crowd;

        int ticksBefore(int percentMoving) {
            return Math.max(150, 1500 / percentMoving);
        }

        void build(int percentMoving, boolean marked) {
            crowd = new Crowd(SIZE, SIZE / 100 * percentMoving, marked, 2L << 30).run(ticksBefore(percentMoving));
            Heap.collect();
        }
    }

    /** Without change marks. */
    @State(Scope.Thread)
    public static class Compared extends Recorded {
        @Param({"1", "10", "100"})
        public int percentMoving;

        @Setup
        public void build() {
            build(percentMoving, false);
        }
    }

    /** Ready to record a tick. */
    @State(Scope.Thread)
    public static class Live extends Compared {
        @Setup(Level.Invocation)
        public void simulate() {
            crowd.world.process();
        }
    }

    /** The same with change marks, and 1% moving. */
    @State(Scope.Thread)
    public static class LiveAndMarked extends Recorded {
        @Setup
        public void build() {
            build(1, true);
        }

        @Setup(Level.Invocation)
        public void simulate() {
            crowd.world.process();
        }
    }

    /** Somewhere in the last two seconds. */
    @State(Scope.Thread)
    public abstract static class Recent extends Recorded {
        final Random random = new Random(1);

        @Override
        int ticksBefore(int percentMoving) {
            return RECENT_TICKS + 1;
        }

        @Setup(Level.Invocation)
        public void stayRecent() {
            if (crowd.timeline.tick() <= crowd.timeline.newest() - RECENT_TICKS) {
                crowd.timeline.seek(crowd.timeline.newest());
            }
        }
    }

    /** There, without change marks. */
    @State(Scope.Thread)
    public static class Past extends Recent {
        @Param({"1", "10", "100"})
        public int percentMoving;

        @Setup
        public void build() {
            build(percentMoving, false);
        }
    }

    /** There, with change marks. */
    @State(Scope.Thread)
    public static class PastAndMarked extends Recent {
        @Param({"1", "10", "100"})
        public int percentMoving;

        @Setup
        public void build() {
            build(percentMoving, true);
        }
    }

    /** There, without change marks and with 1% moving, so that a step is little but its comparison. */
    @State(Scope.Thread)
    public static class QuietPast extends Recent {
        @Setup
        public void build() {
            build(1, false);
        }
    }

    /** A snapshot costs the same however many entities move. */
    @State(Scope.Thread)
    public static class Snapshots {
        KryoSnapshots kryo;
        byte[] snapshot;

        @Setup
        public void build() {
            kryo = new KryoSnapshots(new Crowd(SIZE, SIZE / 10, false, 2L << 30));
            snapshot = kryo.write();
            Heap.collect();
        }
    }

    @Benchmark
    public void record(Live live) {
        live.crowd.timeline.record();
    }

    @Benchmark
    public void recordMarked(LiveAndMarked live) {
        live.crowd.timeline.record();
    }

    @Benchmark
    public boolean stepBack(PastAndMarked past) {
        return past.crowd.timeline.step(-1);
    }

    @Benchmark
    public boolean stepBackUnmarked(QuietPast past) {
        return past.crowd.timeline.step(-1);
    }

    @Benchmark
    public void seek(Past past) {
        past.crowd.timeline.seek(past.crowd.timeline.newest() - past.random.nextInt(RECENT_TICKS));
    }

    @Benchmark
    public byte[] kryoWrite(Snapshots snapshots) {
        return snapshots.kryo.write();
    }

    @Benchmark
    public Object kryoRead(Snapshots snapshots) {
        return snapshots.kryo.read(snapshots.snapshot);
    }
}
