package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Stage.Spot;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class PlayheadTest {
    private final Stage stage = new Stage();
    private final Playhead playhead = stage.playhead();

    @Test
    void replaysThePastAndSimulatesOnlyBeyondThePresent() {
        List<Long> simulated = new ArrayList<>();
        stage.logic = simulated::add;
        play(playhead, 1, 4);
        play(playhead, -1, 2.75);
        assertThat(playhead.position()).isEqualTo(1.25);
        assertThat(stage.timeline.tick()).isEqualTo(2);
        assertThat(playhead.alpha()).isEqualTo(0.25);

        play(playhead, 2, 2.125);

        assertThat(playhead.position()).isEqualTo(5.5);
        assertThat(playhead.seconds()).isEqualTo(5.5 * TICK);
        assertThat(playhead.velocity()).isEqualTo(2);
        assertThat(simulated).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void framesAsLongAsTheStepRunOneTickEachWithoutDrifting() {
        Playhead sixty = Playhead.builder(stage.timeline).build();
        for (int frame = 1; frame <= 5000; frame++) {
            sixty.update(1 / 60f);
            assertThat(sixty.position()).isEqualTo(frame);
        }
    }

    @Test
    void aPauseKeepsTheSpeedAndTheMoment() {
        play(playhead, 0.25, 10);
        playhead.setPaused(true);
        playhead.update(1);
        assertThat(playhead.position()).isEqualTo(2.5);
        assertThat(playhead.velocity()).isZero();
        playhead.setPaused(false);
        playhead.update(TICK);
        assertThat(playhead.position()).isEqualTo(2.75);
    }

    @Test
    void stepsEndOnWholeTicksAndSimulateBeyondThePresent() {
        play(playhead, 1, 3.5);
        playhead.step(1);
        assertThat(playhead.position()).isEqualTo(4);
        assertThat(playhead.isPaused()).isTrue();
        playhead.seek(2.5);
        playhead.step(-1);
        assertThat(playhead.position()).isEqualTo(2);
        playhead.step(5);
        assertThat(stage.timeline.newest()).isEqualTo(7);
        playhead.step(Integer.MIN_VALUE);
        assertThat(playhead.position()).isZero();
    }

    @Test
    void seeksStopAtEitherEndAndNeverSimulate() {
        playhead.step(10);
        playhead.seek(-1e300);
        assertThat(playhead.position()).isZero();
        playhead.seek(1e300);
        assertThat(playhead.position()).isEqualTo(10);
        playhead.seekSeconds(3.5 * TICK);
        assertThat(playhead.position()).isEqualTo(3.5);
        playhead.seekSeconds(99);
        assertThat(playhead.position()).isEqualTo(10);
    }

    @Test
    void holdingRewindRampsDownAndBackAndCoversTheSameGroundAtAnyFrameRate() {
        for (int rate : new int[] {7, 30, 144}) {
            Playhead head = new Stage().builder().rewind(3, 0.5).build();
            head.update(5);
            List<Double> speeds = new ArrayList<>();
            for (int frame = 0; frame < 2 * rate; frame++) {
                head.holdRewind(frame < rate);
                head.update(1.0 / rate);
                speeds.add(head.velocity());
            }
            assertThat(speeds.subList(0, rate / 2).stream().map(it -> -it).toList())
                    .isSorted()
                    .doesNotHaveDuplicates();
            assertThat(speeds.get(rate - 1)).isCloseTo(-3, within(1e-6));
            assertThat(speeds.subList(rate, rate + rate / 2)).isSorted().doesNotHaveDuplicates();
            assertThat(head.velocity()).isCloseTo(1, within(1e-6));
            // Two ramps that average -1, half a second at -3 and half a second at 1.
            assertThat(head.seconds()).isCloseTo(5 - 1 - 1.5 + 0.5, within(1e-6));
        }
    }

    @Test
    void changingTheSpeedDuringARewindTakesEffectAfterIt() {
        Playhead head = stage.builder().rewind(2, 0).build();
        head.update(4);
        head.holdRewind(true);
        head.setSpeed(0.5);
        head.update(1);
        assertThat(head.velocity()).isEqualTo(-2);
        head.holdRewind(false);
        head.update(1);
        assertThat(head.seconds()).isEqualTo(2.5);
    }

    @Test
    void aVariableStepRunsOneTickAFrameAndRewindsByTheRecordedLengths() {
        Playhead head = stage.builder().variableStep(0.25f).build();
        List<Float> deltas = new ArrayList<>();
        stage.logic = tick -> deltas.add(stage.world.delta);
        for (double frame : new double[] {0.01, 0, 0.2, 0.6}) {
            head.update(frame);
            assertThat(head.alpha()).isEqualTo(1);
        }
        assertThat(deltas).containsExactly(0.01f, 0.2f, 0.25f, 0.25f, 0.1f);

        head.setSpeed(-1);
        head.update(0.7);
        assertThat(head.position()).isCloseTo(1.5, within(1e-6));
    }

    @Test
    void aLongFrameRunsAFewTicksAndOwesNothingAfterwards() {
        Playhead head = stage.builder().maxTicksPerUpdate(5).build();
        head.update(Double.MAX_VALUE);
        assertThat(head.position()).isEqualTo(5);
        head.update(TICK);
        assertThat(head.position()).isEqualTo(6);
    }

    @Test
    void stopsAtTheOldestTickWhileEveryRecordEvictsIt() {
        Stage brief = new Stage(History.builder().keepTicks(3));
        int walker = brief.walker();
        Playhead head = brief.playhead();
        Sampler<Spot> sampler = Sampler.builder(head, Spot.class).build();
        Spot seen = new Spot();
        for (int round = 1; round <= 50; round++) {
            play(head, 1, 4.5);
            play(head, -1, 100);
            assertThat(head.position()).isEqualTo(2 * round).isEqualTo((double) brief.timeline.oldest());
            assertThat(sampler.sample(walker, seen)).isTrue();
            assertThat(seen.x).isEqualTo(2 * round);
            head.update(TICK);
            assertThat(head.velocity()).isZero();
        }
    }

    @Test
    void followsTheGamesOwnSeeksRecordsAndUnrecordedTicks() {
        play(playhead, 1, 9.5);
        stage.timeline.seek(4);
        assertThat(playhead.position()).isEqualTo(4);
        stage.world.process();
        play(playhead, 1, 0.5);
        assertThat(playhead.position()).isEqualTo(5.5);
        assertThat(stage.timeline.newest()).isEqualTo(6);
    }

    @Test
    void playsAGameThatRecordsOnlyEveryThirdTick() {
        Playhead head = stage.builder()
                .tick(() -> {
                    stage.world.process();
                    stage.world.process();
                    stage.world.process();
                })
                .build();
        play(head, 1, 7.5);
        assertThat(head.position()).isEqualTo(7.5);
        head.seek(4);
        assertThat(head.position()).isCloseTo(4, within(1e-12));
        assertThat(stage.timeline.tick()).isEqualTo(6);
    }

    @Test
    void ticksWithoutLengthCanBeSteppedThroughAndPausedOn() {
        stage.world.setDelta(0);
        for (int i = 0; i < 5; i++) {
            stage.world.process();
            stage.timeline.record();
        }
        playhead.step(-2);
        playhead.update(1);
        assertThat(playhead.position()).isEqualTo(3);
        play(playhead, 1, 1);
        assertThat(playhead.position()).isEqualTo(6);
    }

    @Test
    void aTickThatClearsTheTimelineCarriesOnFromThere() {
        Playhead head = stage.builder()
                .tick(() -> {
                    stage.world.process();
                    if (stage.simulation.tick() == 50) {
                        stage.timeline.clear();
                    }
                })
                .build();
        play(head, 1, 52);
        assertThat(head.position()).isEqualTo(50);
        play(head, 1, 1);
        assertThat(head.position()).isEqualTo(51);
        assertThat(stage.timeline.oldest()).isEqualTo(50);
    }

    @Test
    void refusesWhatIsNotFiniteAndStaysAsItWas() {
        play(playhead, 1, 2.5);
        for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
            List<ThrowingCallable> calls = List.of(
                    () -> playhead.setSpeed(bad),
                    () -> playhead.update(bad),
                    () -> playhead.seek(bad),
                    () -> playhead.seekSeconds(bad),
                    () -> stage.builder().fixedStep(bad),
                    () -> stage.builder().variableStep(bad),
                    () -> stage.builder().rewind(bad, 1),
                    () -> stage.builder().rewind(1, bad),
                    () -> Sampler.builder(playhead, Spot.class).build().sampleAt(0, bad, new Spot()),
                    () -> Effects.builder(playhead, stage.log).closedForm(Stage.Kind.BELL, bad, (a, b, c) -> {}),
                    () -> stage.log.log(Stage.Kind.BELL, 0, 0, 0, bad, 0));
            calls.forEach(call -> assertThatThrownBy(call)
                    .isInstanceOf(OffstageException.class)
                    .hasMessageContaining(bad + ": use"));
        }
        assertThatThrownBy(() -> playhead.update(-1)).hasMessageContaining("zero or more");
        playhead.update(TICK);
        assertThat(playhead.position()).isEqualTo(3.5);
    }

    @Test
    void refusesToMoveFromAListenerAndWorksAfterwards() {
        stage.logic = tick -> stage.log.log(Stage.Kind.BELL, 0, 0, 0, 0, 0);
        stage.log.listen(playhead, (event, forward) -> playhead.seek(0));
        assertThatThrownBy(() -> playhead.step(1)).hasMessageContaining("after update()");
        playhead.seek(0);
        assertThat(playhead.position()).isZero();
    }

    @Test
    void aWorldWithoutHistoryIsToldToAddIt() {
        Timeline missing = new World().getSystem(Timeline.class);
        assertThatThrownBy(() -> Playhead.builder(missing).build()).hasMessageContaining("Add the History plugin");
        assertThatThrownBy(() -> EventLog.of(missing, Event.Role.class)).hasMessageContaining("Add the History plugin");
    }
}
