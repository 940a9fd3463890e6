package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.Counter.Count;
import dev.offstage.history.Counter.Keeping;
import dev.offstage.history.playback.Playhead;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LookAheadTest {
    @ParameterizedTest
    @EnumSource
    void itLeavesNoTrace(Keeping keeping) {
        List<String> endings = new ArrayList<>();
        for (boolean looking : new boolean[] {false, true}) {
            Counter counter = new Counter(keeping.history().stream("ghosts", 4, 10, 1 << 20));
            Game game = counter.game;
            Timeline ghosts = counter.timeline.stream("ghosts");
            Count ghost = game.add(ghosts.create(), Count.class);
            Playhead playhead = Playhead.builder(counter.timeline).build();
            List<Integer> heard = counter.listen(playhead);
            playhead.update(0.11);
            game.simulation.input().submit(9, 0, counter.pace(2));
            counter.chimes.log(Counter.Sound.CHIME, 0, 0, 7, 0, 0);
            if (looking) {
                long then = counter.timeline.lookAhead(30, () -> {
                    game.world.create();
                    ghost.value++;
                    game.world.setDelta(9);
                    game.tick();
                    return counter.count().value;
                });
                assertThat(then).isEqualTo(8 + 2 * 30);
                assertThat(counter.repeated).isEqualTo(31);
            }
            double position = playhead.position();
            float delta = game.world.delta;
            playhead.update(0.1);
            endings.add(List.of(position, delta, playhead.seconds(), heard, game.world.create(), ghost.value) + " "
                    + game.simulation.digest() + " " + counter.timeline.seconds(counter.timeline.newest()));
        }
        assertThat(endings.get(1)).isEqualTo(endings.get(0));
    }

    @ParameterizedTest
    @EnumSource
    void itComesBackFromATickThatThrowsAndCannotMoveTheTimeline(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(4);
        assertThatThrownBy(() -> timeline.lookAhead(3, () -> {
                    counter.game.simulation.input().submit(counter.pace(-1));
                    return timeline.lookAhead(1, () -> 0);
                }))
                .hasMessage("backwards");
        assertThatThrownBy(() -> timeline.lookAhead(2, () -> timeline.step(-1)))
                .hasMessageContaining("while looking ahead");
        Playhead playhead = Playhead.builder(timeline).build();
        assertThatThrownBy(() -> timeline.lookAhead(() -> {
                    playhead.update(1);
                    return 0;
                }))
                .hasMessageContaining("move the playhead while looking ahead");
        assertThat(counter.game.simulation.isResimulating()).isFalse();
        counter.game.tick(30);
        timeline.seek(6);
        assertThat(counter.count().value).isEqualTo(6);
    }

    @ParameterizedTest
    @EnumSource
    void runningAStretchAgainAsksAtItsEnd(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(5);
        counter.setPaceUndoably(3);
        counter.game.tick(5);
        long digest = counter.game.simulation.digest();
        assertThat(counter.timeline.<Long>rerun(2, counter.game.simulation::digest))
                .isEqualTo(digest);
        assertThat(counter.repeated).isGreaterThanOrEqualTo(8);
        assertThat(counter.timeline.tick()).isEqualTo(10);
        assertThat(counter.logged()).containsExactly(20);
    }
}
