package dev.offstage.history.playback;

import static dev.offstage.history.playback.EventLog.EVERY_CHANNEL;
import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.History;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.playback.Stage.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EventLogTest {
    private final Stage stage = new Stage();
    private final EventLog<Kind> log = stage.log;
    private final Playhead playhead = stage.playhead();
    private final List<String> heard = new ArrayList<>();

    private void ringTwiceATick() {
        stage.logic = tick -> {
            log.log(Kind.BELL, 1, 0, (int) tick * 10, 0, 0);
            log.log(Kind.BELL, 2, 0, (int) tick * 10 + 1, 0, 0);
        };
    }

    private void listen() {
        log.listen(playhead, (event, forward) -> heard.add((forward ? "+" : "-") + event.value()));
    }

    private static List<Event<Kind>> all(EventLog<Kind> log) {
        List<Event<Kind>> events = new ArrayList<>();
        log.forEach(EVERY_CHANNEL, Long.MIN_VALUE, Long.MAX_VALUE, events::add);
        return events;
    }

    @Test
    void eachCrossingIsHeardOnceWithItsDirection() {
        ringTwiceATick();
        listen();
        for (int i = 0; i < 8; i++) {
            play(playhead, 0.25, 1);
        }
        play(playhead, -1, 50);
        playhead.step(3);
        assertThat(String.join("", heard)).isEqualTo("+10+11+20+21" + "-21-20-11-10" + "+10+11+20+21+30+31");
    }

    @Test
    void seeksAreSilentWhoeverMakesThem() {
        ringTwiceATick();
        playhead.step(100);
        listen();
        playhead.seek(3.5);
        playhead.seekSeconds(1);
        stage.timeline.seek(7);
        playhead.update(1);
        assertThat(heard).isEmpty();
        playhead.step(1);
        assertThat(heard).containsExactly("+80", "+81");
    }

    @Test
    void aListenerAndAQueryCanAskForOneChannel() {
        ringTwiceATick();
        log.listen(playhead, channel -> channel == 2, (event, forward) -> heard.add("heard " + event.value()));
        playhead.step(3);
        log.forEach(1, 2, 9, event -> heard.add("found " + event.value()));
        assertThat(heard).containsExactly("heard 11", "heard 21", "heard 31", "found 20", "found 30");
    }

    @Test
    void anEditInThePastAddsToItsTickAndDropsLaterEvents() {
        ringTwiceATick();
        playhead.step(5);
        playhead.seek(1);
        listen();
        log.log(Kind.SPARK, 1, 0, 99, 0, 0);
        stage.timeline.record();
        playhead.update(0);
        playhead.step(-1);
        assertThat(heard).containsExactly("+99", "-99", "-11", "-10");
        assertThat(all(log)).extracting(Event::value).containsExactly(10, 11, 99);
    }

    @Test
    void whatWasNotRecordedOrComesFromARestoreIsNotKept() {
        stage.simulation.addRestoreListener(restore -> log.log(Kind.BELL, 0, 0, 1, 0, 0));
        playhead.step(3);
        log.log(Kind.BELL, 0, 0, 2, 0, 0);
        playhead.step(-1);
        playhead.dropFuture();
        assertThat(all(log)).isEmpty();
    }

    @Test
    void aSyncTestInEveryTickNeitherDoublesNorLosesEventsNorChangesThePace() {
        ringTwiceATick();
        Playhead checked = stage.builder()
                .tick(() -> {
                    stage.world.process();
                    stage.timeline.record();
                    assertThat(SyncTest.run(stage.world, 2, tick -> {})).isEmpty();
                })
                .build();
        for (int frame = 0; frame < 10; frame++) {
            play(checked, 1, 0.25);
        }
        assertThat(checked.position()).isEqualTo(2.5);
        assertThat(all(log)).extracting(Event::value).containsExactly(10, 11, 20, 21, 30, 31);
    }

    @Test
    void aListenerThatThrowsMissesNothingAndHearsNothingTwice() {
        ringTwiceATick();
        log.listen(playhead, (event, forward) -> {
            heard.add("" + event.value());
            if (event.value() == 10) {
                throw new IllegalStateException("no sound card");
            }
        });
        assertThatThrownBy(() -> playhead.step(1)).hasMessage("no sound card");
        playhead.step(1);
        assertThat(heard).containsExactly("10", "11", "20", "21");
    }

    @Test
    void aLoopHasOneStartAndOneStopHoweverOftenTheGameSaysSo() {
        stage.logic = tick -> {
            if (tick % 6 < 3) {
                log.start(Kind.SMOKE, 4, 7, 0, (double) tick, 0);
            } else {
                log.stop(Kind.SMOKE, 7);
            }
        };
        playhead.step(7);
        assertThat(all(log))
                .extracting(event -> event.role() + " " + event.tick() + " " + event.channel() + " " + event.x())
                .containsExactly("START 1 4 1.0", "STOP 3 4 1.0", "START 6 4 6.0");
    }

    @Property(tries = 200, seed = "6")
    void everyValueComesBackAsItWasLogged(@ForAll long seed) {
        Random random = new Random(seed);
        int[] shifts = random.ints(3, 0, 32).toArray();
        Stage own = new Stage();
        List<List<Object>> logged = new ArrayList<>();
        for (int i = random.nextInt(40); i >= 0; i--) {
            Kind kind = List.of(Kind.values()).get(random.nextInt(3));
            int channel = random.nextInt() >> shifts[0];
            int subject = random.nextInt() >> shifts[1];
            int value = random.nextInt() >>> shifts[2];
            float x = (float) random.nextGaussian() * 1e30f;
            float y = random.nextFloat();
            own.log.log(kind, channel, subject, value, x, y, -0f);
            logged.add(List.of(kind, channel, subject, value, x, y, -0f));
        }
        own.timeline.record();
        assertThat(all(own.log))
                .extracting(e -> List.<Object>of(e.kind(), e.channel(), e.subject(), e.value(), e.x(), e.y(), e.z()))
                .isEqualTo(logged);
    }

    @Test
    void twinEventsGetDifferentSeedsAndARepeatedRunGetsTheSame() {
        stage.logic = tick -> {
            log.log(Kind.SPARK, 0, 0, 0, 0, 0);
            log.log(Kind.SPARK, 0, 0, 0, 0, 0);
        };
        playhead.step(50);
        List<Event<Kind>> first = all(log);
        playhead.seek(20);
        playhead.dropFuture();
        playhead.step(30);
        assertThat(all(log))
                .isEqualTo(first)
                .extracting(Event::seed)
                .hasSize(100)
                .doesNotHaveDuplicates();
    }

    @Test
    void aBusyFactoryTakesUnderFiveBytesAnEventOnAPixelGrid() {
        EventLog<Kind> rounded = EventLog.of(stage.timeline, Kind.class, 1);
        Random random = new Random(1);
        stage.logic = tick -> {
            for (int i = 0; i < 600; i++) {
                Kind kind = List.of(Kind.values()).get(random.nextInt(3));
                double x = random.nextDouble(960);
                rounded.log(kind, 4096 + random.nextInt(1000), 0, random.nextInt(8), x, random.nextDouble(640));
            }
        };
        playhead.step(600);
        assertThat(rounded.bytes()).isBetween(600 * 600 * 4L, 600 * 600 * 5L);
        assertThat(stage.timeline.bytes()).isGreaterThan(rounded.bytes());
    }

    @Test
    void aGridRoundsPlacesAndRefusesThoseBeyondItsReach() {
        EventLog<Kind> rounded = EventLog.of(stage.timeline, Kind.class, 0.5f);
        rounded.log(Kind.BELL, 0, 0, 0, 10.3, -7.8);
        assertThatThrownBy(() -> rounded.log(Kind.BELL, 0, 0, 0, 1, 1e12)).hasMessageContaining("1.0E12");
        assertThatThrownBy(() -> rounded.log(Kind.BELL, EVERY_CHANNEL, 0, 0, 1, 1))
                .hasMessageContaining("such as 0");
        stage.timeline.record();
        assertThat(all(rounded))
                .extracting(event -> event.x() + " " + event.y())
                .containsExactly("10.5 -8.0");
    }

    @Test
    void aHistoryThatIsMostlyEventsStaysNearlyFullWithinItsBudget() {
        Stage small = new Stage(History.builder().maxBytes(1 << 20));
        small.logic = tick -> {
            for (int i = 0; i < 500; i++) {
                small.log.log(Kind.SPARK, i, i, i, i, i);
            }
            small.log.start(Kind.SMOKE, 0, (int) tick, 0, 0, 0);
            small.log.stop(Kind.SMOKE, (int) tick - 1);
        };
        Playhead head = small.playhead();
        head.step(300);
        for (int i = 0; i < 3000; i++) {
            head.step(1);
            assertThat(small.timeline.bytes()).isBetween(800L << 10, 1L << 20);
            assertThat(small.timeline.newest() - small.timeline.oldest()).isGreaterThan(80);
        }
        assertThat(all(small.log).get(0).tick()).isEqualTo(small.timeline.oldest());
    }
}
