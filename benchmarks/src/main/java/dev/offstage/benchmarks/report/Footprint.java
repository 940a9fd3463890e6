package dev.offstage.benchmarks.report;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.history.Timeline;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * What a timeline holds after a minute of a scene. It weighs the heap, so nothing else may run meanwhile.
 *
 * @param grownBytes by its own count, since the first record
 * @param countOverHeap its own count over the heap that clearing it frees: after recording, during a rewind and after seeks
 */
record Footprint(
        double secondsKept, long grownBytes, Map<String, Long> bytesByType, DoubleSummaryStatistics countOverHeap) {
    static final int TICKS = 3600;

    /** Far enough to be in packed history. */
    private static final int STEPS = 300;

    private static final int SEEKS = 3;

    static Footprint of(Timeline timeline, IntConsumer run) {
        long first = timeline.bytes();
        run.accept(TICKS);
        long grown = timeline.bytes() - first;
        double seconds = timeline.seconds(timeline.newest()) - timeline.seconds(timeline.oldest());
        Map<String, Long> byType = timeline.bytesByType();

        List<long[]> weighings = new ArrayList<>();
        Runnable weigh = () -> weighings.add(new long[] {timeline.bytes(), Heap.liveBytes()});
        weigh.run();
        long span = timeline.newest() - timeline.oldest();
        for (long tick : new long[] {timeline.newest(), timeline.oldest() + span / 2}) {
            timeline.seek(tick);
            IntStream.range(0, STEPS).forEach(unused -> timeline.step(-1));
            weigh.run();
        }
        new Random(1).longs(SEEKS, timeline.oldest(), timeline.newest()).forEach(timeline::seek);
        weigh.run();

        timeline.seek(timeline.newest());
        timeline.clear();
        long without = heapWith(timeline, run);
        return new Footprint(
                seconds,
                grown,
                byType,
                weighings.stream()
                        .mapToDouble(it -> it[0] / (double) (it[1] - without))
                        .summaryStatistics());
    }

    private static long heapWith(Object... alive) {
        try {
            return Heap.liveBytes();
        } finally {
            Reference.reachabilityFence(alive);
        }
    }
}
