package dev.offstage.history.playback;

import static dev.offstage.history.playback.Stage.play;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Stage.Kind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GapsTest {
    private final Stage stage = new Stage(History.builder().keepSeconds(1e6).stream("ghosts", 4, 1e6, 1 << 20));

    private void sleep(int ticks) {
        for (int i = 0; i < ticks; i++) {
            stage.world.process();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 4000})
    void aGapTakesOneFrameEitherWayAndItsEventsAreHeard(int ticks) {
        Playhead playhead = stage.playhead();
        List<Boolean> heard = new ArrayList<>();
        play(playhead, 1, 10);
        sleep(ticks);
        stage.log.log(Kind.BELL, 0, 0, 0, 0, 0);
        play(playhead, 1, 2);
        stage.log.listen(playhead, (event, forward) -> heard.add(forward));
        play(playhead, -1, 2);
        assertThat(playhead.position()).isEqualTo(10 + ticks);
        play(playhead, -1, 1);
        assertThat(playhead.position()).isEqualTo(10);
        assertThat(playhead.velocity()).isEqualTo(-1);
        play(playhead, -1, 0.5);
        assertThat(playhead.position()).isEqualTo(9.5);
        play(playhead, 1, 1);
        assertThat(playhead.position()).isEqualTo(10 + ticks);
        assertThat(heard).containsExactly(false, true);
    }

    @Test
    void aLiveTickThatSleepsDoesNotHoldTheGameUp() {
        Playhead playhead = stage.builder()
                .tick(() -> sleep(stage.simulation.tick() == 2 ? 4000 : 1))
                .build();
        for (int frame = 0; frame < 5; frame++) {
            play(playhead, 1, 1);
        }
        assertThat(playhead.position()).isEqualTo(4004);
    }

    @Test
    void aGameThatRecordsOnceASecondHasNoGaps() {
        Playhead playhead = stage.builder().tick(() -> sleep(64)).build();
        play(playhead, 1, 256);
        play(playhead, -1, 96);
        assertThat(playhead.position()).isEqualTo(160);
    }

    @Test
    void aStreamStaysInStepAcrossAGap() {
        Timeline ghosts = stage.timeline.stream("ghosts");
        Playhead playhead = stage.playhead();
        playhead.add(ghosts);
        play(playhead, 1, 10);
        sleep(4000);
        play(playhead, 1, 5);
        play(playhead, -1, 7);
        assertThat(ghosts.tick()).isEqualTo(10);
        play(playhead, -1, 3);
        assertThat(stage.timeline.tick()).isEqualTo(7);
        assertThat(ghosts.tick()).isEqualTo(7);
    }
}
