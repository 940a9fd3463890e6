package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.TICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.History;
import dev.offstage.history.playback.Stage.Kind;
import dev.offstage.history.playback.Stage.Spot;
import java.util.List;
import org.junit.jupiter.api.Test;

class EffectsTest {
    private final Stage stage = new Stage(History.builder().keepTicks(200));
    private final int walker = stage.walker();
    private final Playhead playhead = stage.playhead();
    private final Puffs.Canvas canvas = new Puffs.Canvas();
    private final Sampler<Spot> sampler = Sampler.builder(playhead, Spot.class).build();
    private final Effects<Kind> effects = Effects.builder(playhead, stage.log)
            .closedForm(
                    Kind.SPARK,
                    8 * TICK,
                    (event, age, emitted) -> canvas.marks.add("spark " + age / TICK + " " + emitted / TICK))
            .stateful(Kind.SMOKE, Puffs.LIFE * Puffs.STEP, Puffs.STEP, () -> new Puffs(canvas, sampler, true))
            .build();

    private void at(long when, Runnable action) {
        stage.logic = stage.logic.andThen(tick -> {
            if (tick == when) {
                action.run();
            }
        });
    }

    private List<String> picture(double position) {
        playhead.seek(position);
        canvas.marks.clear();
        effects.draw(1);
        return List.copyOf(canvas.marks);
    }

    @Test
    void aClosedFormShowsFromItsTicksBeginningUntilItsLengthIsUp() {
        at(5, () -> stage.log.log(Kind.SPARK, 1, 0, 0, 0, 0));
        at(6, () -> stage.log.log(Kind.SPARK, 2, 0, 0, 0, 0));
        at(6, () -> stage.log.log(Kind.BELL, 1, 0, 0, 0, 0));
        playhead.step(20);
        assertThat(picture(12)).isEmpty();
        assertThat(picture(11.5)).containsExactly("spark 7.5 7.5");
        assertThat(effects.draw(EventLog.EVERY_CHANNEL)).isEqualTo(2);
        assertThat(picture(4.25)).containsExactly("spark 0.25 0.25");
        assertThat(picture(4)).isEmpty();
    }

    @Test
    void aClosedFormLoopNeverLearnsOfItsStopEarly() {
        at(1, () -> stage.log.start(Kind.SPARK, 1, 0, 0, 0, 0));
        at(31, () -> stage.log.stop(Kind.SPARK, 0));
        playhead.step(60);
        assertThat(picture(20)).containsExactly("spark 20.0 20.0");
        assertThat(picture(37)).containsExactly("spark 37.0 30.0");
        assertThat(picture(38)).isEmpty();
    }

    @Test
    void eachParticleLeavesFromWhereTheEmitterWasAtItsBirth() {
        at(11, () -> stage.log.log(Kind.SMOKE, 1, walker, 0, 0, 0));
        playhead.step(100);
        // A step is 1.28 ticks, and the walker's x is the tick.
        assertThat(picture(14)).extracting(mark -> mark.split(" ", -1)[3]).containsExactly("10.0", "11.28", "12.56");
    }

    @Test
    void goingForwardAdvancesGoingBackRestartsAndFinishedEffectsCostNothing() {
        at(1, () -> stage.log.log(Kind.SMOKE, 1, walker, 0, 0, 0));
        at(101, () -> stage.log.log(Kind.SMOKE, 1, walker, 0, 0, 0));
        playhead.step(150);
        for (int tick = 0; tick < 100; tick++) {
            picture(tick);
        }
        assertThat(List.of(canvas.restarts, canvas.steps)).containsExactly(1, 9);
        picture(110);
        picture(104);
        assertThat(List.of(canvas.instances, canvas.restarts, canvas.steps)).containsExactly(1, 3, 9 + 7 + 3);
    }

    @Test
    void resumingAfterTheStopEmitsNothingNewAndResumingBeforeItRunsOn() {
        at(1, () -> stage.log.start(Kind.SMOKE, 1, walker, 0, 0, 0));
        playhead.step(32);
        stage.log.stop(Kind.SMOKE, walker);
        playhead.step(60);

        playhead.seek(35);
        playhead.dropFuture();
        playhead.step(7);
        assertThat(picture(42)).extracting(mark -> mark.split(" ", -1)[1]).containsExactly("22", "23", "24");

        playhead.seek(30);
        playhead.dropFuture();
        playhead.step(34);
        assertThat(picture(64)).hasSize(Puffs.LIFE).last().asString().startsWith("puff 49 ");
    }

    @Test
    void aLoopOutlivesTheEvictionOfItsStartAndRewindsInAFewSteps() {
        at(1, () -> stage.log.start(Kind.SMOKE, 1, walker, 0, 0, 0));
        playhead.step(5000);
        List<String> live = picture(5000);
        playhead.step(100);
        picture(5100);
        canvas.steps = 0;
        assertThat(picture(5000)).hasSize(Puffs.LIFE).isEqualTo(live);
        assertThat(canvas.steps).isLessThanOrEqualTo(Puffs.LIFE + 2);
    }

    @Test
    void theOldestTickStillShowsEffectsThatBeganBeforeIt() {
        at(5, () -> stage.log.log(Kind.SPARK, 1, 0, 0, 0, 0));
        playhead.step(210);
        assertThat(picture(0)).containsExactly("spark 6.0 6.0");
        long bytes = stage.log.bytes();
        playhead.step(210);
        assertThat(stage.log.bytes()).isLessThan(bytes);
    }

    @Test
    void aSecondEffectForOneKindIsRefused() {
        Effects.Builder<Kind> builder = Effects.builder(playhead, stage.log).closedForm(Kind.BELL, 1, (a, b, c) -> {});
        assertThatThrownBy(() -> builder.closedForm(Kind.BELL, 2, (a, b, c) -> {}))
                .hasMessageContaining("BELL has an effect already");
    }
}
