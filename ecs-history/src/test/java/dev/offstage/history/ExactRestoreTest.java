package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Core;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Random worlds and random use of the timeline, against a plain deep copy of every tick. */
class ExactRestoreTest {
    private static RecordedRun run(long seed, int population, boolean plainReflection, long maxBytes) {
        return new RecordedRun(new RandomWorld(
                seed,
                population,
                Core.builder().plainReflection(plainReflection).checkMarks(seed % 2 == 0),
                History.builder().maxBytes(maxBytes).onShortfall(unused -> {})));
    }

    @Property(tries = 30, seed = "11")
    void everyKeptTickRestoresInAnyOrderAndRunsOnAsItDid(
            @ForAll long seed, @ForAll @IntRange(max = 60) int population, @ForAll boolean plainReflection) {
        RecordedRun run = run(seed, population, plainReflection, 64 << 20);
        run.tick(60);
        List<Long> ticks = new ArrayList<>(run.copies.keySet());
        Collections.shuffle(ticks, new Random(seed));
        for (long tick : ticks) {
            run.timeline.seek(tick);
            run.assertExact();
            for (int i = 0; i < 12 && run.timeline.tick() < 60; i++) {
                run.process();
                run.assertExact();
            }
        }
    }

    /** The small budget makes short strips, so that this passes through keyframes, packing and eviction. */
    @Property(tries = 24, seed = "12", shrinking = ShrinkingMode.OFF)
    void anyMixOfOperationsKeepsEveryTickExact(@ForAll long seed, @ForAll boolean plainReflection) {
        Random random = new Random(seed);
        long budget = (600L + random.nextInt(900)) << 10;
        RecordedRun run = run(seed, 20, plainReflection, budget);
        for (int i = 0; i < 250; i++) {
            run.mixOnce(random);
            assertThat(run.timeline.bytes()).isLessThanOrEqualTo(budget);
        }
    }

    @Property(tries = 4, seed = "13", shrinking = ShrinkingMode.OFF)
    void soDoesItWhenHistoryRunsAgain(@ForAll long seed) {
        TightBudget.play(least -> mixRunningAgain(seed, least));
    }

    private static void mixRunningAgain(long seed, long leastBudget) {
        Random random = new Random(seed);
        long budget = Math.max(leastBudget, (500L + random.nextInt(1500)) << 10);
        History.Builder history = History.builder().runAgain(1 + random.nextInt(40));
        RecordedRun run = new RecordedRun(new RandomWorld(
                seed,
                12,
                Core.builder().checkMarks(seed % 2 == 0),
                history.maxBytes(budget).onShortfall(unused -> {})));
        for (int i = 0; i < 120; i++) {
            run.mixOnce(random);
            assertThat(run.timeline.bytes()).isLessThanOrEqualTo(budget);
        }
    }

    @Test
    void aWorldOfSeveralPagesStaysExactThroughPackedHistory() {
        Random random = new Random(5);
        RecordedRun run = run(5, 2500, false, 24 << 20);
        run.tick(400);
        assertThat(run.timeline.newest() - run.timeline.oldest()).isGreaterThan(200);
        for (int i = 0; i < 25; i++) {
            run.mixOnce(random);
        }
    }
}
