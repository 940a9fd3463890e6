package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Core;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Captures and streams among random uses of the timeline, judged by plain deep copies of the ticks that follow. */
class CaptureProperties {
    private static final Saves SAVES = Saves.builder("random")
            .allow(RandomWorld.class.getDeclaredClasses())
            .allow(RandomValues.class.getDeclaredClasses())
            .build();

    /** A capture, its bytes as they were written before play went on, and what the game did next. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Moment(Capture capture, byte[] bytes, float delta, List<String> future) {}

    @Property(tries = 8, seed = "181")
    void capturesOfRandomWorldsRunOnAsTheGameDid(@ForAll long seed) {
        check(seed, it -> new RandomWorld(it, 20, Core.builder().checkMarks(seed % 2 == 0), History.builder()));
    }

    @Property(tries = 2, seed = "182")
    void capturesOfRandomValuesRunOnAsTheGameDid(@ForAll long seed) {
        check(seed, it -> new RandomValues(it, Core.builder().checkMarks(seed % 2 == 0), History.builder()));
    }

    private static void check(long seed, LongFunction<RecordedRun.Subject> games) {
        Random random = new Random(seed);
        RecordedRun run = new RecordedRun(games.apply(seed));
        RecordedRun other = new RecordedRun(games.apply(~seed));
        List<Moment> moments = new ArrayList<>();
        for (int round = 0; round < 6; round++) {
            Capture capture = SAVES.capture(run.subject.game().world);
            moments.add(new Moment(capture, capture.toBytes(), run.subject.game().world.delta, runOn(run)));

            Moment moment = moments.get(random.nextInt(moments.size()));
            CompletableFuture<byte[]> duringPlay = CompletableFuture.supplyAsync(moment.capture::toBytes);
            for (int i = 0; i < 4; i++) {
                run.mixOnce(random);
            }
            assertThat(duringPlay.join()).isEqualTo(moment.bytes);

            RecordedRun target = random.nextInt(3) == 0 ? other : run;
            if (random.nextInt(3) == 0) {
                SAVES.load(target.subject.game().world, new ByteArrayInputStream(moment.bytes));
            } else {
                moment.capture.restore(target.subject.game().world);
            }
            target.subject.game().world.setDelta(moment.delta); // it is in the copies, but is no logical state
            assertThat(runOn(target)).isEqualTo(moment.future);
        }
    }

    private static List<String> runOn(RecordedRun run) {
        run.record();
        long from = run.timeline.tick();
        run.tick(4);
        return List.copyOf(run.copies.tailMap(from).values());
    }
}
