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

/** The measurements that count bytes rather than time. A timeline's bytes are its own count, which is on the high side. */
final class Sizes {
    static final double MEGABYTE = 1e6;
    static final int MINUTE = 3600;

    private Sizes() {}

    /** In the busy factory without history, over a minute once it is warm. */
    static double allocationPerTick() {
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, false);
        Command minute = new Command.Run(MINUTE);
        for (int i = 0; i < 10; i++) {
            game.apply(minute); // until the pools have met their peaks
        }
        return Heap.allocatedBy(() -> game.apply(minute)) / (double) MINUTE;
    }

    static long heapOfFactory(int rooms) {
        long before = Heap.collect();
        Game game = Factory.BUSY.warm(rooms, 0, Detail.AUTO, false);
        try {
            return Heap.collect() - before;
        } finally {
            Reference.reachabilityFence(game);
        }
    }

    /** How much the busy factory's history grows in its second minute. */
    static long factoryHistoryPerMinute() {
        Game game = Factory.BUSY.warm(1000, 0, Detail.AUTO, true);
        game.apply(new Command.Run(MINUTE - Factory.BUSY.warmUpTicks));
        long before = game.timeline().bytes();
        game.apply(new Command.Run(MINUTE));
        requireAllKept(game.timeline(), 0);
        return game.timeline().bytes() - before;
    }

    /** Everything that the timeline holds, per tick; then a deflated Kryo snapshot of the last tick. */
    static long[] crowdPerTick(int percentMoving, int ticks) {
        Crowd crowd = new Crowd(100_000, 1000 * percentMoving, false, Long.MAX_VALUE).run(ticks);
        return new long[] {crowd.timeline.bytes() / ticks, KryoSnapshots.deflatedSize(new KryoSnapshots(crowd).write())
        };
    }

    /** Of 1,000 entities with 50 moving: it runs until the budget is full, and a minute more. */
    static double minutesKept(long budget) {
        Crowd crowd = new Crowd(1000, 50, false, budget);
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
