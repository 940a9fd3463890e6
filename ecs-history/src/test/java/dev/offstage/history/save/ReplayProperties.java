package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Edit;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Pond.Feed;
import dev.offstage.history.save.Pond.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Whatever is done to a timeline, its replay is the line of play that is left. */
class ReplayProperties {
    @Property(tries = 16, seed = "19")
    void aReplayIsWhatTheTimelineEndsUpWith(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        History.Builder history = History.builder().keepTicks(random.nextBoolean() ? 200 : 100_000);
        Pond live =
                Pond.with(random.nextBoolean() ? history.runAgain(30) : history).run(1 + random.nextInt(40));
        Path followed = Files.createTempFile("followed", ".replay");
        Path afterwards = Files.createTempFile("afterwards", ".replay");
        try {
            try (ReplayRecorder recorder = live.recorder().checkEvery(1 + random.nextInt(40))) {
                recorder.start(followed);
                for (int action = 0; action < 30; action++) {
                    act(live, random);
                }
                live.run(1).timeline().step(-random.nextInt(2));
            }
            long now = live.simulation.tick();
            live.recorder().fromOldest().start(afterwards).close();
            assertThat(live.simulation.tick()).isEqualTo(now);
            assertAgrees(followed, live, random);
            assertThat(assertAgrees(afterwards, live, random).header().tick())
                    .isEqualTo(live.timeline().oldest());
        } finally {
            Files.delete(followed);
            Files.delete(afterwards);
        }
    }

    private static void act(Pond pond, Random random) {
        Timeline timeline = pond.timeline();
        long now = timeline.tick();
        switch (random.nextInt(14)) {
            case 0, 1 -> pond.input.submit(now + 1 + random.nextInt(9), random.nextInt(3), anyCommand(random));
            case 2, 3 -> timeline.undoable("edit", () -> pond.input.apply(anyCommand(random)));
            case 4 -> timeline.step(-random.nextInt(170));
            case 5 -> timeline.undo();
            case 6 -> timeline.redo();
            case 7 -> {
                timeline.step(-1 - random.nextInt(50));
                if (timeline.isInPast()) {
                    timeline.keepFuture("branch");
                }
            }
            case 8 -> timeline.branches().stream().findFirst().ifPresent(timeline::switchTo);
            case 9 -> timeline.lookAhead(() -> pond.apply(anyCommand(random)).run(5));
            case 10 -> {
                pond.run(45);
                timeline.rollback(timeline.tick() - random.nextInt(40), random.nextInt(3), anyCommand(random));
            }
            case 11 -> {
                pond.world().setDelta((1 + random.nextInt(4)) / 128f);
                pond.run(1);
            }
            case 12 -> {
                if (random.nextInt(3) == 0) {
                    pond.simulation.edit(anyCommand(random));
                    pond.record();
                }
            }
            default -> pond.run(random.nextInt(200));
        }
    }

    private static Edit anyCommand(Random random) {
        return random.nextBoolean() ? new Release("fish", random.nextInt(99)) : new Feed(random.nextInt(99));
    }

    /** Where a branch with a change that is not input was switched to, the replay has a gap, so some ticks are passed. */
    private static Replay assertAgrees(Path file, Pond live, Random random) {
        Pond copy = Pond.plain();
        Replay replay = copy.load(file);
        Timeline timeline = live.timeline();
        assertThat(replay.lastTick()).isEqualTo(timeline.newest());
        for (long tick = timeline.oldest(); !replay.isAtEnd(); tick += 1 + random.nextInt(20)) {
            assertThat(replay.playTo(tick)).as("%s", replay.divergence()).isTrue();
            timeline.seek(copy.simulation.tick());
            assertThat(copy.simulation.digest()).as("tick %d", timeline.tick()).isEqualTo(live.simulation.digest());
        }
        assertThat(copy.simulation.tick()).isEqualTo(timeline.newest());
        return replay;
    }
}
