package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Core;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random large and nested values, against a plain deep copy of every tick. The budgets are small enough to evict. */
class ValueHistoryTest {
    private static RecordedRun run(long seed, long maxBytes) {
        return new RecordedRun(new RandomValues(
                seed,
                Core.builder().checkMarks(seed % 2 == 0),
                History.builder().keepSeconds(Double.POSITIVE_INFINITY).maxBytes(maxBytes)));
    }

    @Property(tries = 4, seed = "21")
    void everyKeptTickRestoresInAnyOrderAndRunsOnAsItDid(@ForAll long seed) {
        RecordedRun run = run(seed, 1200 << 10);
        run.tick(1200);
        assertThat(run.timeline.oldest()).isBetween(1L, 1100L);
        Random random = new Random(seed);
        for (int i = 0; i < 40; i++) {
            run.timeline.seek(i == 0 ? run.timeline.oldest() : run.anyKept(random));
            run.assertExact();
            for (int left = 12; left > 0 && run.timeline.tick() < 1200; left--) {
                run.process();
                run.assertExact();
            }
        }
    }

    @Property(tries = 4, seed = "22")
    void anyMixOfOperationsKeepsEveryTickExact(@ForAll long seed) {
        Random random = new Random(seed);
        long budget = (1000L + random.nextInt(1000)) << 10;
        RecordedRun run = run(seed, budget);
        for (int i = 0; i < 250; i++) {
            run.mixOnce(random);
            assertThat(run.timeline.bytes()).isLessThanOrEqualTo(budget);
        }
    }

    @Test
    void aWalkThroughPackedHistoryAndBackIsExactAtEveryStep() {
        RecordedRun run = run(23, 8 << 20);
        run.tick(2500);
        assertThat(run.timeline.oldest()).isZero();
        for (int way = -1; way <= 1; way += 2) {
            while (run.timeline.step(way)) {
                run.assertExact();
            }
        }
        assertThat(run.timeline.tick()).isEqualTo(2500);
    }

    @Test
    void aLoadedWorldRunsOnAsTheSavedOneDid(@TempDir Path folder) {
        Saves saves = Saves.builder("values")
                .allow(RandomValues.Pair.class, RandomValues.Cell.class)
                .build();
        RecordedRun run = run(24, 64 << 20);
        run.tick(400);
        RecordedRun other = run(25, 64 << 20);
        other.copies.putAll(run.copies);
        for (int tick = 20; tick < 380; tick += 45) {
            run.timeline.seek(tick);
            saves.save(run.subject.game().world, folder.resolve("a.sav"));
            saves.load(other.subject.game().world, folder.resolve("a.sav"));
            for (int i = 0; i < 20; i++) {
                other.assertExact();
                other.process();
            }
        }
    }
}
