package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.Counter.Keeping;
import dev.offstage.history.playback.Playhead;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RollbackTest {
    @ParameterizedTest
    @EnumSource
    void theWorldEndsAsIfTheInputHadComeInTime(Keeping keeping) {
        Counter late = new Counter(keeping.history());
        Counter punctual = new Counter(keeping.history());
        punctual.game.simulation.input().submit(7, 1, punctual.pace(3));
        punctual.game.simulation.input().submit(12, 0, punctual.pace(4));
        late.game.simulation.input().submit(12, 0, late.pace(9));
        for (Counter counter : List.of(late, punctual)) {
            counter.game.tick(20);
            counter.setPaceUndoably(5);
            counter.game.tick(20);
        }
        late.timeline.correct(12, 0, late.pace(4));
        assertThat(late.timeline.rollback(7, 1, late.pace(3))).isTrue();
        assertThat(late.repeated).isGreaterThanOrEqualTo(34);
        assertThat(late.logged()).isEqualTo(punctual.logged());
        for (int tick = 40; tick >= 0; tick--) {
            assertThat(late.game.simulation.digest()).isEqualTo(punctual.game.simulation.digest());
            late.timeline.step(-1);
            punctual.timeline.step(-1);
        }
        late.timeline.seek(40);
        late.timeline.undo();
        assertThat(late.count().value).isEqualTo(6 + 5 * 3 + 9 * 4);
        assertThat(late.count().pace).isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource
    void anEventIsHeardOnceAndOneThatNoLongerHappensIsWithdrawn(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Playhead playhead = Playhead.builder(counter.timeline).build();
        List<Integer> heard = counter.listen(playhead);
        playhead.step(21);
        counter.timeline.rollback(5, 0, counter.pace(1));
        playhead.update(0);
        assertThat(heard).containsExactly(10, 20);
        counter.timeline.rollback(15, 0, counter.pace(4));
        playhead.update(0);
        assertThat(heard).containsExactly(10, 20, -20, 30);
    }

    @ParameterizedTest
    @EnumSource
    void aRightPredictionRunsNothing(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.simulation.input().submit(3, 1, counter.pace(2));
        counter.game.tick(9);
        counter.timeline.correct(4, 1);
        assertThat(counter.timeline.rollback(3, 1, counter.pace(2))).isFalse();
        assertThat(counter.repeated).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aCorrectionThatThrowsLeavesTheInputAsItWas(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(12);
        counter.timeline.correct(3, 0, counter.pace(2));
        assertThatThrownBy(() -> counter.timeline.rollback(8, 0, counter.pace(-1)))
                .hasMessage("backwards");
        counter.game.tick();
        assertThat(counter.count().value).isEqualTo(13);
        assertThat(counter.logged()).containsExactly(10);
    }

    @ParameterizedTest
    @EnumSource
    void whatCannotBeRunAgainIsRefused(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(5);
        counter.count().value = 50;
        timeline.record();
        counter.game.tick(5);
        assertThatThrownBy(() -> timeline.rollback(3, 0, counter.pace(2))).hasMessageContaining("on tick 5");
        assertThatThrownBy(() -> timeline.rollback(11, 0)).hasMessageContaining("from 1 to 10");
        assertThatThrownBy(() -> timeline.rollback(0, 0)).hasMessageContaining("from 1 to 10");
        assertThat(timeline.rollback(6, 0, counter.pace(2))).isTrue();
        assertThat(counter.count().value).isEqualTo(60);
    }
}
