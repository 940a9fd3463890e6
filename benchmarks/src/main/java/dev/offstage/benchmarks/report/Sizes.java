package dev.offstage.benchmarks.report;

import dev.offstage.benchmarks.scene.Crowd;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.KryoSnapshots;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** The measurements that count bytes rather than time. A timeline's bytes are its own count, which is on the high side. */
final class Sizes {
    static final double MEGABYTE = 1e6;
    static final int MINUTE = 3600;

    // The heap is weighed first, while nothing else runs. The rest needs no quiet, and shares the cores.
    final long heapOfFactory = heapOfFactory(1000);
    final long heapOfLargeFactory = heapOfFactory(10_000);
    final CompletableFuture<double[]> allocationPerTick = CompletableFuture.supplyAsync(Sizes::allocationPerTick);
    final CompletableFuture<Long> factoryHistoryPerMinute =
            CompletableFuture.supplyAsync(Sizes::factoryHistoryPerMinute);
    final CompletableFuture<Double> minutesKept = CompletableFuture.supplyAsync(() -> minutesKept(40_000_000));

    /** With 1%, 10% and 100% moving. */
    final List<CompletableFuture<long[]>> crowdPerTick;

    /** Quick runs of the crowd are half as long, so what a timeline holds only once weighs more in each tick. */
    Sizes(boolean quick) {
        int ticks = quick ? MINUTE / 2 : MINUTE;
        crowdPerTick = List.of(
                CompletableFuture.supplyAsync(() -> crowdPerTick(1, 5 * ticks)),
                CompletableFuture.supplyAsync(() -> crowdPerTick(10, ticks)),
                CompletableFuture.supplyAsync(() -> crowdPerTick(100, ticks / 4)));
    }

    /**
     * In the second minute of the busy factory without history: in the median second, and on average. They differ because
     * a pool or a list still grows whenever it meets a new peak.
     */
    private static double[] allocationPerTick() {
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, false);
        game.apply(new Command.Run(MINUTE - Factory.BUSY.warmUpTicks));
        Command second = new Command.Run(60);
        Runnable run = () -> game.apply(second);
        long[] bytes =
                LongStream.range(0, 60).map(i -> Heap.allocatedBy(run)).sorted().toArray();
        return new double[] {
            bytes[bytes.length / 2] / 60.0, LongStream.of(bytes).sum() / (double) MINUTE
        };
    }

    private static long heapOfFactory(int rooms) {
        long before = Heap.liveBytes();
        Game game = Factory.BUSY.warm(rooms, 0, Detail.AUTO, false);
        try {
            return Heap.liveBytes() - before;
        } finally {
            Reference.reachabilityFence(game);
        }
    }

    /** How much the busy factory's history grows in its second minute. */
    private static long factoryHistoryPerMinute() {
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, true);
        game.apply(new Command.Run(MINUTE - Factory.BUSY.warmUpTicks));
        long before = game.timeline().bytes();
        game.apply(new Command.Run(MINUTE));
        requireAllKept(game.timeline(), 0);
        return game.timeline().bytes() - before;
    }

    /** Everything that the timeline holds, per tick; then a deflated Kryo snapshot. Marks only make this quicker. */
    private static long[] crowdPerTick(int percentMoving, int ticks) {
        Crowd crowd = new Crowd(100_000, 1000 * percentMoving, true, Long.MAX_VALUE).run(ticks);
        return new long[] {crowd.timeline.bytes() / ticks, KryoSnapshots.deflatedSize(new KryoSnapshots(crowd).write())
        };
    }

    /** Of 1,000 entities with 50 moving: it runs until the budget is full, and a minute more. */
    private static double minutesKept(long budget) {
        Crowd crowd = new Crowd(1000, 50, true, budget);
        while (crowd.timeline.oldest() == 1) {
            crowd.run(MINUTE);
        }
        crowd.run(MINUTE);
        return (crowd.timeline.newest() - crowd.timeline.oldest()) / (double) MINUTE;
    }

    private static void requireAllKept(Timeline timeline, long first) {
        if (timeline.oldest() > first) {
            throw new IllegalStateException(
                    "History was evicted while it was being measured. Give java -Xmx2g or more.");
        }
    }
}
