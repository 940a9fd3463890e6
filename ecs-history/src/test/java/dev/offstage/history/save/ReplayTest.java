package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Edit;
import dev.offstage.history.Branch;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Pond.Feed;
import dev.offstage.history.save.Pond.Glint;
import dev.offstage.history.save.Pond.Release;
import dev.offstage.history.save.Pond.Ripple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    private final Pond live = Pond.plain();
    private final Pond copy = Pond.plain();

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void chooseFile() {
        file = folder.resolve("replays/pond.replay");
    }

    private static void record(ReplayRecorder recorder, Path file, Runnable play) {
        try (recorder) {
            recorder.start(file);
            play.run();
        }
    }

    private void assertPlaysAs(Pond pond) {
        Replay replay = copy.load(file);
        assertThat(replay.play()).as("%s", replay.divergence()).isTrue();
        assertThat(replay.isAtEnd()).isTrue();
        assertThat(replay.isCut()).isFalse();
        assertThat(replay.verifiedTick()).isEqualTo(replay.lastTick()).isEqualTo(pond.simulation.tick());
        assertThat(copy.simulation.digest()).isEqualTo(pond.simulation.digest());
    }

    @Test
    void aRecordingThatStartsInTheMiddlePlaysToTheSameState() {
        live.playSession();
        record(live.recorder().with("level", "carp"), file, live::playSession);
        assertPlaysAs(live);
        SaveHeader header = Replay.read(Pond.SAVES, file).header();
        assertThat(header.tick()).isEqualTo(200);
        assertThat(header.values()).isEqualTo(Map.of("level", "carp"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCommandsOfTheTimelinesFirstTickAreInTheFile(boolean runsAgain) {
        Pond pond = Pond.with(runsAgain ? History.builder().runAgain(20) : History.builder());
        record(pond.recorder(), file, () -> {
            pond.input.submit(new Release("first", 1));
            pond.run(10);
            pond.timeline().clear();
            pond.input.submit(new Release("first of the next stage", 2));
            pond.run(200);
            pond.timeline().seek(15); // The block that has both is cut, and written again.
            pond.apply(new Feed(1)).run(60);
        });
        assertPlaysAs(pond);
        assertThat(copy.getEntityIds().size()).isEqualTo(2);
    }

    @Test
    void playingStopsAtATickWithItsEditsAndGoesOnFromThere() {
        record(live.recorder(), file, live::playSession);
        Replay replay = copy.load(file);
        assertThat(replay.playTo(140)).isTrue();
        assertThat(copy.simulation.tick()).isEqualTo(140);
        assertThat(copy.simulation.snapshot().toString()).contains("Cy");
        assertThat(replay.verifiedTick()).isEqualTo(120);
        assertThat(replay.isAtEnd()).isFalse();
        assertThat(replay.play()).isTrue();
        assertThat(copy.simulation.digest()).isEqualTo(live.simulation.digest());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 60})
    void aDivergenceIsNamedByItsTickAndField(int checkEvery) {
        record(live.recorder().checkEvery(checkEvery), file, live::playSession);
        copy.extra = tick -> copy.fishes.get(copy.getEntityIds().get(0)).x += tick == 77 ? 0.5f : 0;
        Replay replay = copy.load(file);
        assertThat(replay.play()).isFalse();
        long found = checkEvery == 1 ? 77 : 120;
        assertThat(copy.simulation.tick()).isEqualTo(found);
        assertThat(replay.verifiedTick()).isEqualTo(found - checkEvery);
        assertThat(replay.differingFields()).containsExactly("Fish.x");
        assertThat(replay.divergence().orElseThrow())
                .startsWith("Tick " + found + " differs from the recording in Fish.x.");
    }

    @Test
    void aWorldThatIsBuiltOtherwiseDiffersAtOnce() {
        record(live.recorder(), file, live::playSession);
        copy.simulation.state().track("weather", new int[] {1});
        Replay replay = copy.load(file);
        assertThat(replay.play()).isFalse();
        assertThat(replay.divergence().orElseThrow()).contains("Tick 0", "weather", "straight after its save");
    }

    @Test
    void whatASaveLeavesOutIsNotChecked() {
        int entity = live.world().create();
        Ripple ripple = live.world().getMapper(Ripple.class).create(entity);
        ripple.count = ripple.ring.seen = ripple.rings.get(0).seen = 7;
        ripple.rings.get(0).by = "a heron";
        live.world().getMapper(Glint.class).create(entity).brightness = 9;
        record(live.recorder(), file, () -> live.run(3));
        assertThat(copy.load(file).play()).isTrue();

        copy.extra =
                tick -> copy.world().getMapper(Ripple.class).get(entity).rings.get(0).depth++;
        Replay replay = copy.load(file);
        assertThat(replay.play()).isFalse();
        assertThat(replay.differingFields()).containsExactly("Ripple.rings");
    }

    @Test
    void theGamesOwnInputIsIgnoredWhileAReplayPlays() {
        live.extra = tick -> live.input.submit(new Release("polled", tick));
        record(live.recorder(), file, () -> live.run(5));
        copy.extra = tick -> copy.input.submit(new Release("by the viewer", tick));
        assertPlaysAs(live);
    }

    @Test
    void aLoadAndAnEditThatIsNotInputAreCarriedAsSaves() {
        Capture earlier = Pond.SAVES.capture(live.playSession().world());
        record(live.recorder(), file, () -> {
            live.run(70);
            live.simulation.edit(new Release("one", 0));
            live.simulation.edit(world -> new Release("two", 0).apply(world));
            live.playSession();
            earlier.restore(live.world());
            live.apply(new Feed(1)).run(20);
        });
        assertPlaysAs(live);
        assertThat(copy.load(file).playTo(400)).isTrue();
        assertThat(copy.simulation.tick()).isEqualTo(400);
    }

    enum Key implements Edit {
        FEED {
            @Override
            public void apply(World world) {
                new Feed(1).apply(world);
            }
        }
    }

    @Test
    void aCommandMayBeAnEnumConstantOrBeSubmittedTwice() {
        Edit release = new Release("twin", 0);
        record(live.recorder(), file, () -> {
            live.input.submit(release);
            live.input.submit(release);
            live.input.submit(3, 0, Key.FEED);
            live.run(5);
        });
        assertPlaysAs(live);
    }

    @Test
    void closingInThePastKeepsTheLineThatTheTimelineIsOn() {
        Pond rewound = Pond.with(History.builder());
        Timeline timeline = rewound.timeline();
        record(rewound.recorder(), file, () -> {
            rewound.playSession();
            timeline.seek(50);
            Branch first = timeline.keepFuture("first");
            rewound.apply(new Feed(9)).run(300);
            timeline.switchTo(first);
            timeline.seek(20);
        });
        assertThat(copy.load(file).play()).isTrue();
        assertThat(copy.simulation.digest())
                .isEqualTo(live.playSession().simulation.digest());
    }

    @Test
    void aCrashLosesLessThanThreeSecondsAndNoEdit() {
        try (ReplayRecorder recorder = live.recorder().start(file)) {
            for (int tick = 1; tick <= 400; tick += 7) {
                live.run(7);
                assertThat(Replay.read(Pond.SAVES, file).lastTick()).isGreaterThan(live.simulation.tick() - 180);
            }
            live.apply(new Release("while paused", 0));
            Replay replay = copy.load(file);
            assertThat(replay.isCut()).isTrue();
            assertThat(replay.play()).isTrue();
            assertThat(copy.simulation.digest()).isEqualTo(live.simulation.digest());
            assertThat(recorder.failure()).isEmpty();
        }
    }

    @Test
    void aTickThatEndedTheGameThrowsAgain() {
        assertThatThrownBy(() -> record(live.recorder(), file, () -> {
                    live.input.submit(9, 0, new Feed(500));
                    live.run(20);
                }))
                .hasMessage("overfed");
        Replay replay = copy.load(file);
        assertThatThrownBy(replay::play).hasMessage("overfed");
        assertThat(copy.simulation.tick()).isEqualTo(9);
    }

    @Test
    void aTickThatTheGameSurvivedIsPassedOver() {
        record(live.recorder(), file, () -> {
            live.apply(new Release("Ada", 0)).input.submit(9, 0, new Feed(500));
            assertThatThrownBy(() -> live.run(20)).hasMessage("overfed");
            live.run(20);
        });
        assertPlaysAs(live);
    }

    @Test
    void aCommandThatCannotBeSavedStopsTheRecordingButNotTheGame() {
        ReplayRecorder recorder = live.recorder().start(file);
        live.run(200).apply(world -> {}).run(5);
        assertThat(recorder.failure().orElseThrow()).hasMessageContainingAll("pond.replay", "lambda");
        assertThatThrownBy(recorder::close).isSameAs(recorder.failure().orElseThrow());
        Replay replay = copy.load(file);
        assertThat(replay.isCut()).isTrue();
        assertThat(replay.play()).isTrue();
        assertThat(replay.verifiedTick()).isGreaterThanOrEqualTo(60);
    }

    @Test
    void aRecordingStopsAtTheSizeThatCanBeReadBack() {
        Saves small = Saves.builder("pond").maxUnpackedBytes(4000).build();
        ReplayRecorder recorder = ReplayRecorder.of(small, live.world()).start(file);
        for (int i = 0; i < 40; i++) {
            live.run(1).simulation.edit(new Feed(1));
        }
        assertThatThrownBy(recorder::close).hasMessageContainingAll("maxUnpackedBytes", "simulation.input()");
        Replay replay = Replay.read(small, file);
        replay.load(copy.world());
        assertThat(replay.play()).isTrue();
        assertThat(replay.lastTick()).isBetween(2L, 39L);
    }

    @Test
    void aSleepIsJumpedOverAgain() {
        record(live.recorder(), file, () -> {
            live.simulation.sleeps(live);
            live.input.submit(5_000_000, 0, new Feed(1));
            live.simulation.advance(10_000_000);
        });
        int[] ticksRun = {0};
        copy.simulation.sleeps(copy);
        copy.extra = tick -> ticksRun[0]++;
        assertPlaysAs(live);
        assertThat(ticksRun[0]).isLessThan(1000);
    }

    @Test
    void playThatWillBeTakenBackNeitherStartsNorEndsAFile() {
        Pond pond = Pond.with(History.builder()).run(5);
        assertThatThrownBy(
                        () -> pond.timeline().lookAhead(9, () -> pond.recorder().start(file)))
                .hasMessageContaining("start a replay while looking ahead");
        try (ReplayRecorder recorder = pond.recorder().start(file)) {
            assertThatThrownBy(() -> pond.timeline().lookAhead(9, () -> {
                        recorder.close();
                        return 0;
                    }))
                    .hasMessageContaining("close a replay while looking ahead");
            pond.run(2);
        }
        assertPlaysAs(pond);
    }

    @Test
    void aFileThatCannotBeWrittenIsRefusedAtTheStart() {
        assertThatThrownBy(() -> live.recorder().start(folder))
                .isInstanceOf(OffstageException.class)
                .hasMessageContaining("Cannot record the replay " + folder);
    }

    @Test
    void aWorldThatHasLeftTheReplayIsToldToStartOver() {
        record(live.recorder(), file, live::playSession);
        Replay replay = copy.load(file);
        replay.playTo(20);
        copy.run(1);
        assertThatThrownBy(replay::play).hasMessageContaining("replay.load(world)");
        replay.load(copy.world());
        assertThat(replay.play()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itOpensIntoATimelineToScrubUndoAndPlayOnFrom(boolean runAgain) {
        record(live.recorder(), file, () -> {
            live.playSession().simulation.edit(new Release("not input", 0));
            live.run(20);
        });
        Pond viewer = Pond.with(runAgain ? History.builder().runAgain(50) : History.builder());
        Replay replay = viewer.load(file);
        replay.playTo(100);
        viewer.timeline().seek(30);
        assertThat(replay.play()).isTrue();
        assertThat(viewer.timeline().oldest()).isZero();
        assertThat(viewer.timeline().undoPoints())
                .extracting(point -> point.name() + " at " + point.tick())
                .containsExactly(
                        new Release("Ada", 1) + " at 0", new Release("Cy", 3) + " at 140", new Feed(4) + " at 140");
        viewer.timeline().seek(5);
        viewer.timeline().seek(210);
        assertThat(viewer.simulation.snapshot().toString()).contains("not input");

        viewer.timeline().seek(10);
        assertThat(viewer.run(3).simulation.digest())
                .isEqualTo(copy.apply(new Release("Ada", 1)).run(13).simulation.digest());
    }

    @Test
    void aStartThatFailsLeavesTheEarlierReplayAndNoOtherFile() throws IOException {
        record(live.recorder(), file, live::playSession);
        byte[] earlier = Files.readAllBytes(file);
        Pond unsavable = Pond.with(History.builder())
                .run(1)
                .apply(world -> {})
                .run(1)
                .apply(world -> {})
                .run(1);
        assertThatThrownBy(() -> unsavable.recorder().fromOldest().start(file)).hasMessageContaining("lambda");
        assertThat(file).hasBinaryContent(earlier);
        assertThat(file.getParent().toFile().list()).containsExactly("pond.replay");
    }

    @Test
    void nobodyElseWritesToAFileUntilItsRecorderIsClosed() {
        record(live.recorder(), file, () -> {
            assertThatThrownBy(() -> copy.recorder().start(file)).hasMessageContaining("a recorder is writing to it");
            assertThatThrownBy(() -> Pond.SAVES.save(copy.world(), file)).hasMessageContaining("a recorder is writing");
            live.playSession();
        });
        assertPlaysAs(live);
        record(live.recorder(), file, () -> live.run(9));
        assertPlaysAs(live);
    }

    @Test
    void anInterruptedThreadRecordsAndReadsAndStaysInterrupted() {
        Thread.currentThread().interrupt();
        try {
            record(live.recorder(), file, live::playSession);
            assertPlaysAs(live);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void closingInThePastKeepsALastEditThatWasNotInput() {
        Pond rewound = Pond.with(History.builder());
        record(rewound.recorder(), file, () -> {
            rewound.playSession().simulation.edit(new Release("last", 0));
            rewound.record();
            rewound.timeline().seek(20);
        });
        assertThat(rewound.simulation.tick()).isEqualTo(20);
        rewound.timeline().seek(200);
        assertPlaysAs(rewound);
    }

    @Test
    void aRecordingStopsAtTheInputThatCanBeUnpacked() {
        Saves small = Saves.builder("pond").maxUnpackedBytes(20_000).build();
        ReplayRecorder recorder = ReplayRecorder.of(small, live.world()).start(file);
        for (int i = 0; i < 4000; i++) {
            live.input.submit(new Feed(1));
            live.run(1);
        }
        assertThatThrownBy(recorder::close).hasMessageContainingAll("would unpack to more", "maxUnpackedBytes");
        assertThat(Replay.read(small, file).lastTick()).isBetween(1000L, 3999L);
    }

    private static Pond.Fish firstFish(Pond pond) {
        return pond.fishes.get(pond.getEntityIds().get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"no history", "dense", "runs again"})
    void aWriteBetweenTicksIsKept(String history) {
        Pond pond = history.equals("no history")
                ? Pond.plain()
                : Pond.with(
                        history.equals("dense")
                                ? History.builder()
                                : History.builder().runAgain(20));
        pond.apply(new Release("Ada", 1));
        record(pond.recorder().checkEvery(1), file, () -> {
            firstFish(pond).x = 7;
            pond.run(10);
            firstFish(pond).meals.add(new Pond.Meal());
            pond.run(10);
            new Release("Bo", 2).apply(pond.world());
            pond.apply(new Feed(1)).run(10);
            pond.world().process();
            pond.world().delete(pond.getEntityIds().get(0));
            pond.record(); // The write shares a record with its tick.
            pond.run(10);
            firstFish(pond).name = "last";
        });
        assertPlaysAs(pond);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 10, 15, 20, 25})
    void aWriteBetweenTicksIsKeptOrCutByARewindAsTheTimelineHasIt(int back) {
        for (boolean writesAgain : new boolean[] {false, true}) {
            Pond pond = Pond.with(History.builder());
            pond.apply(new Release("Ada", 1));
            record(pond.recorder().checkEvery(1), file, () -> {
                pond.run(10);
                firstFish(pond).x = 70;
                pond.run(9).world().process();
                firstFish(pond).x = 80;
                pond.record();
                pond.run(10).timeline().seek(back);
                firstFish(pond).age += writesAgain ? 1 : 0;
                pond.run(10);
            });
            assertPlaysAs(pond);
        }
    }
}
