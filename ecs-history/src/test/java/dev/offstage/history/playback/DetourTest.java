package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.core.Edit;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.playback.Stage.Kind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game moves the world away from under its playhead, and brings it back. */
class DetourTest {
    private final Stage stage = new Stage();
    private final Timeline timeline = stage.timeline;
    private final List<String> heard = new ArrayList<>();

    private void listen(Playhead playhead) {
        listen(stage.log, playhead);
    }

    private void listen(EventLog<Kind> log, Playhead playhead) {
        log.listen(playhead, new EventLog.Listener<>() {
            @Override
            public void crossed(Event<Kind> event, boolean forward) {
                heard.add((forward ? "+" : "-") + event.value());
            }

            @Override
            public void withdrawn(Event<Kind> event) {
                heard.add("not " + event.value());
            }
        });
    }

    private void ring(int value, double x) {
        stage.log.log(Kind.BELL, 0, 0, value, x, 0);
    }

    private void tick() {
        stage.world.process();
        timeline.record();
    }

    private void runAgain(int ticks) {
        long now = timeline.tick();
        timeline.seek(Math.max(0, now - ticks));
        while (timeline.tick() < now) {
            tick();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 64, 144})
    void aRollbackInEachTickKeepsThePaceAndEachEventIsHeardOnce(int framesASecond) {
        stage.world.setDelta(0);
        stage.logic = tick -> ring((int) tick, 0);
        Playhead playhead = stage.builder()
                .tick(() -> {
                    runAgain(8);
                    stage.world.process();
                })
                .build();
        listen(playhead);
        for (int frame = 0; frame < framesASecond; frame++) {
            playhead.update(1.0 / framesASecond);
        }
        assertThat(playhead.position()).isCloseTo(64, within(1e-6));
        assertThat(heard).hasSize(64).doesNotHaveDuplicates().allMatch(event -> event.startsWith("+"));
    }

    @Test
    void aRollbackOrASeekThereAndBackBetweenFramesKeepsTheMoment() {
        stage.world.setDelta(0);
        Playhead playhead = stage.playhead();
        for (int frame = 1; frame <= 60; frame++) {
            play(playhead, 1, 0.25);
            long now = timeline.tick();
            if (frame % 2 == 0) {
                runAgain(8);
            } else {
                timeline.seek(0);
                assertThat(playhead.position()).isZero();
                timeline.seek(now);
            }
            assertThat(playhead.position()).isEqualTo(frame / 4.0);
        }
    }

    @Test
    void aVariableStepKeepsItsLengthThroughADetour() {
        Playhead playhead = stage.builder()
                .variableStep(1)
                .tick(() -> {
                    long now = timeline.tick();
                    timeline.seek(0);
                    timeline.seek(now);
                    stage.world.process();
                })
                .build();
        playhead.update(0.5);
        playhead.update(0.125);
        playhead.update(0.25);
        assertThat(playhead.seconds()).isEqualTo(0.875);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCorrectionInEachTickKeepsAVariableStepAndWithdrawsWhatItReplaces(boolean runAgain) {
        Stage own = new Stage(runAgain ? History.builder().runAgain(2) : History.builder());
        Playhead playhead = own.builder()
                .variableStep(1)
                .tick(() -> {
                    if (own.timeline.tick() > 0) {
                        own.timeline.rollback(own.timeline.tick(), 0, world -> own.log.log(Kind.BELL, 0, 0, 2, 0, 0));
                    }
                    own.simulation.input().submit(world -> own.log.log(Kind.BELL, 0, 0, 1, 0, 0));
                    own.world.process();
                })
                .build();
        listen(own.log, playhead);
        playhead.update(0.5);
        playhead.update(0.125);
        playhead.update(0.25);
        assertThat(playhead.seconds()).isEqualTo(0.875);
        assertThat(heard).containsExactly("+1", "not 1", "+2", "+1", "not 1", "+2", "+1");
    }

    @Test
    void aTickThatGoesBackForGoodIsNotMadeUpFor() {
        boolean[] died = {false};
        Playhead playhead = stage.builder()
                .tick(() -> {
                    if (died[0]) {
                        died[0] = false;
                        timeline.seek(3);
                    }
                    stage.world.process();
                })
                .build();
        play(playhead, 1, 20);
        died[0] = true;
        play(playhead, 1, 1);
        assertThat(playhead.position()).isEqualTo(4);
        assertThat(timeline.newest()).isEqualTo(4);
    }

    @Test
    void eventsAreHeardThroughASyncTestInEachTick() {
        stage.logic = tick -> ring((int) tick, 0);
        Playhead playhead = stage.builder()
                .tick(() -> {
                    tick();
                    assertThat(SyncTest.run(stage.world, 1, tick -> {})).isEmpty();
                })
                .build();
        listen(playhead);
        playhead.step(3);
        assertThat(heard).containsExactly("+1", "+2", "+3");
    }

    @Test
    void afterARollbackOnlyWhatChangedIsHeard() {
        stage.logic = tick -> {
            ring((int) tick, 0);
            ring((int) tick, 0);
        };
        Playhead playhead = stage.playhead();
        playhead.step(1);
        listen(playhead);
        playhead.step(3);
        heard.clear();
        stage.logic = tick -> {};
        runAgain(1); // the listener never learns of this version
        stage.logic = tick -> {
            if (tick == 2) {
                ring(99, 0);
                ring(2, 0);
            } else if (tick == 4) {
                ring(4, 17);
                ring(4, 18);
            }
        };
        runAgain(3);
        playhead.update(0);
        assertThat(heard).containsExactly("not 3", "not 3", "not 2", "+99");
        heard.clear();
        playhead.step(-3);
        assertThat(heard).containsExactly("-4", "-4", "-2", "-99");
    }

    @Test
    void aCorrectionOfTheLastTickIsHeardThoughTheLogIsYoungerThanThePlayhead() {
        Playhead playhead = stage.playhead();
        EventLog<Kind> log = EventLog.of(timeline, Kind.class);
        listen(log, playhead);
        stage.simulation.input().submit(2, 0, world -> log.log(Kind.BELL, 0, 0, 1, 0, 0));
        playhead.step(2);
        timeline.rollback(2, 0, world -> log.log(Kind.BELL, 0, 0, 2, 0, 0));
        playhead.update(0);
        assertThat(heard).containsExactly("+1", "not 1", "+2");
    }

    @Test
    void onlyWhatWasHeardIsWithdrawn() {
        Playhead playhead = stage.playhead();
        for (int tick = 1; tick <= 3; tick++) {
            int value = tick;
            stage.simulation.input().submit(tick, 0, world -> stage.log.log(Kind.BELL, value, 0, value, 0, 0));
        }
        playhead.step(3);
        playhead.seek(0);
        int[] watched = {2};
        List<Event<Kind>> playing = new ArrayList<>();
        stage.log.listen(playhead, channel -> channel == watched[0], new EventLog.Listener<>() {
            @Override
            public void crossed(Event<Kind> event, boolean forward) {
                playing.add(event);
            }

            @Override
            public void withdrawn(Event<Kind> event) {
                heard.add("not " + event.value() + " " + playing.remove(event));
            }
        });
        playhead.seek(1); // skips the first
        playhead.step(2); // hears the second, and passes the third on another channel
        for (int tick = 3; tick >= 1; tick--) {
            watched[0] = tick == 2 ? 0 : tick;
            timeline.rollback(tick, 0);
            playhead.update(0);
        }
        assertThat(heard).containsExactly("not 2 true");
    }

    @Test
    void anEventIsHeardOnceThoughACorrectionGivesItsSubjectAnotherId() {
        int ann = stage.world.create();
        int bob = stage.world.create();
        Playhead playhead = stage.playhead();
        listen(playhead);
        Edit mine = world -> stage.log.log(Kind.BELL, 0, world.create(), 1, 0, 0);
        stage.simulation.input().submit(3, 0, mine);
        stage.simulation.input().submit(3, 1, world -> stage.log.log(Kind.BELL, 0, ann, 3, 0, 0));
        playhead.step(4);
        heard.clear();
        timeline.correct(2, 1, world -> stage.log.log(Kind.BELL, 0, world.create(), 2, 0, 0));
        timeline.rollback(3, 1, world -> stage.log.log(Kind.BELL, 0, bob, 3, 0, 0));
        playhead.update(0);
        assertThat(heard).as("Bob is not Ann under another id").containsExactly("not 3", "+2", "+3");
    }

    @Test
    void aSeekThatDoesNotComeBackWithdrawsNothingAndTheNewFutureIsHeard() {
        stage.logic = tick -> ring((int) tick, 0);
        Playhead playhead = stage.playhead();
        playhead.step(4);
        listen(playhead);
        timeline.seek(1);
        tick();
        playhead.step(2);
        assertThat(heard).containsExactly("+2", "+3", "+4");
    }
}
