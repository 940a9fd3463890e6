package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Core;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Random worlds and random use of the timeline, against a plain deep copy of every tick. */
class ExactRestoreTest {
    /** A recorded run, with what each tick looked like. */
    private static final class Run {
        final RandomWorld subject;
        final Timeline timeline;
        final TreeMap<Long, String> copies = new TreeMap<>();

        Run(long seed, int population, boolean plainReflection, long maxBytes) {
            subject = new RandomWorld(
                    seed,
                    population,
                    Core.builder().plainReflection(plainReflection).checkMarks(seed % 2 == 0),
                    History.builder().maxBytes(maxBytes));
            timeline = subject.game.timeline;
            record();
        }

        void record() {
            timeline.record();
            copies.tailMap(timeline.tick()).clear();
            copies.put(timeline.tick(), subject.describe());
        }

        void process() {
            subject.game.world.setDelta(1f / (30 + timeline.tick() % 7));
            subject.game.world.process();
        }

        void tick(int times) {
            for (int i = 0; i < times; i++) {
                process();
                record();
            }
        }

        long anyKept(Random random) {
            return timeline.oldest() + random.nextInt((int) (timeline.newest() - timeline.oldest() + 1));
        }

        void assertExact() {
            Iterator<String> actual = subject.describe().lines().iterator();
            copies.get(timeline.tick())
                    .lines()
                    .forEach(line -> assertThat(actual.next()).isEqualTo(line));
            assertThat(actual).isExhausted();
        }
    }

    @Property(tries = 30, seed = "11")
    void everyKeptTickRestoresInAnyOrderAndRunsOnAsItDid(
            @ForAll long seed, @ForAll @IntRange(max = 60) int population, @ForAll boolean plainReflection) {
        Run run = new Run(seed, population, plainReflection, 64 << 20);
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
    @Property(tries = 24, seed = "12")
    void anyMixOfOperationsKeepsEveryTickExact(@ForAll long seed, @ForAll boolean plainReflection) {
        Random random = new Random(seed);
        long budget = (600L + random.nextInt(900)) << 10;
        Run run = new Run(seed, 20, plainReflection, budget);
        for (int i = 0; i < 250; i++) {
            mixOnce(run, random);
            assertThat(run.timeline.bytes()).isLessThanOrEqualTo(budget);
        }
    }

    @Test
    void aWorldOfSeveralPagesStaysExactThroughPackedHistory() {
        Random random = new Random(5);
        Run run = new Run(5, 2500, false, 24 << 20);
        run.tick(400);
        assertThat(run.timeline.newest() - run.timeline.oldest()).isGreaterThan(200);
        for (int i = 0; i < 25; i++) {
            mixOnce(run, random);
        }
    }

    private static void mixOnce(Run run, Random random) {
        Timeline timeline = run.timeline;
        switch (random.nextInt(8)) {
            case 0, 1 -> {
                timeline.seek(timeline.newest());
                run.tick(random.nextInt(40));
            }
            case 2 -> timeline.seek(run.anyKept(random));
            case 3 -> {
                for (int i = random.nextInt(10), way = random.nextInt(7) - 3; i > 0 && timeline.step(way); i--) {
                    run.assertExact();
                }
            }
            case 4 -> { // an edit, recorded in place of its tick
                timeline.seek(
                        Math.max(timeline.oldest(), timeline.newest() - (long) random.nextInt(3) * random.nextInt(15)));
                run.subject.act(random);
                run.record();
            }
            case 5 -> { // changes that are never recorded
                run.subject.act(random);
                run.process();
                run.subject.act(random);
                timeline.seek(run.anyKept(random));
            }
            case 6 -> {
                timeline.seek(random.nextInt(6) == 0 ? run.anyKept(random) : timeline.newest());
                run.tick(3);
            }
            default -> assertQueriesAgree(run, run.anyKept(random));
        }
        run.assertExact();
    }

    private static void assertQueriesAgree(Run run, long tick) {
        for (String line : run.copies.get(tick).lines().skip(1).limit(30).toList()) {
            String[] parts = line.split(" \\| ", -1);
            int entity = Integer.parseInt(line.split(" ", 2)[0]);
            long owner = run.subject.game.simulation.stableId(entity);
            boolean same = owner == 0 || line.contains("#" + owner + " ");
            for (int i = 0; i < RandomWorld.TYPES.size(); i++) {
                assertThat(String.valueOf(run.timeline.valueAt(entity, RandomWorld.TYPES.get(i), tick)))
                        .isEqualTo(same ? parts[i + 1] : "null");
            }
        }
    }
}
