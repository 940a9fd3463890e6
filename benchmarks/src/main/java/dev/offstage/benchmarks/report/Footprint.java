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

/** What a timeline holds after a minute of a scene. */
final class Footprint {
    private static final int STEPS = 30;
    private static final int SEEKS = 3;

    final double secondsKept;

    /** By the timeline's own count, since the first record. */
    final long grownBytes;

    final Map<String, Long> bytesByType;

    private final Timeline timeline;

    /** Holds the scene's own objects, which are not to be taken for history's. */
    private final IntConsumer run;

    /** Records the minute, which has so many ticks. */
    Footprint(Timeline timeline, IntConsumer run, int ticks) {
        this.timeline = timeline;
        this.run = run;
        long first = timeline.bytes();
        run.accept(ticks);
        grownBytes = timeline.bytes() - first;
        secondsKept = timeline.seconds(timeline.newest()) - timeline.seconds(timeline.oldest());
        bytesByType = timeline.bytesByType();
    }

    /**
     * The timeline's count over the heap that clearing it frees: after recording, on a walk back through packed history,
     * and after seeks. Nothing else may run meanwhile, and it can be asked only once.
     */
    DoubleSummaryStatistics countOverHeap() {
        List<long[]> weighings = new ArrayList<>();
        Runnable weigh = () -> weighings.add(new long[] {timeline.bytes(), heap()});
        weigh.run();
        timeline.seek((timeline.oldest() + timeline.newest()) / 2);
        IntStream.range(0, STEPS).forEach(unused -> timeline.step(-1));
        weigh.run();
        new Random(1).longs(SEEKS, timeline.oldest(), timeline.newest()).forEach(timeline::seek);
        weigh.run();

        timeline.seek(timeline.newest());
        timeline.clear();
        long without = heap();
        return weighings.stream()
                .mapToDouble(it -> it[0] / (double) (it[1] - without))
                .summaryStatistics();
    }

    private long heap() {
        try {
            return Heap.liveBytes();
        } finally {
            Reference.reachabilityFence(run);
        }
    }
}
