package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.history.Counter.Keeping;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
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
    void aSleepIsJumpedOverAgainAndCanBeCorrectedInside(Keeping keeping) {
        Game game = new Game(Core.builder(), keeping.history().keepSeconds(1e9));
        game.world.getSystems().forEach(game.simulation::sleeps);
        List<Long> run = new ArrayList<>();
        List<Long> applied = new ArrayList<>();
        game.logic = () -> run.add(game.simulation.tick());
        game.tick(2);
        game.simulation.advance(100_000);
        game.timeline.correct(2, 0, world -> applied.add(game.simulation.tick()));
        game.timeline.rollback(70_000, 0, world -> applied.add(game.simulation.tick()));
        assertThat(applied).endsWith(2L, 70_000L);
        assertThat(run).hasSizeLessThan(30).endsWith(100_002L);
    }

    @ParameterizedTest
    @EnumSource
    void theDeltaThatIsSetForTheNextTickStays(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(5);
        counter.game.world.setDelta(0.5f);
        counter.timeline.rollback(2, 0, counter.pace(2));
        assertThat(counter.game.world.delta).isEqualTo(0.5f);
        counter.timeline.rerun(1, () -> 0);
        assertThat(counter.game.world.delta).isEqualTo(0.5f);
        assertThat(counter.timeline.delta(5)).isEqualTo(1 / 64f);
    }

    @ParameterizedTest
    @EnumSource
    void redoDoesNotBringTheUncorrectedPastBack(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(5);
        counter.setPaceUndoably(9);
        counter.timeline.undo();
        counter.timeline.rollback(2, 0, counter.pace(2));
        assertThat(counter.timeline.redo()).isFalse();
        assertThat(counter.count().value).isEqualTo(1 + 4 * 2);
    }

    @ParameterizedTest
    @EnumSource
    void aCorrectionGoesWithThePastThatItWasFor(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Capture start = Saves.builder("counter").build().capture(counter.game.world);
        counter.game.tick(5);
        counter.timeline.correct(3, 0, counter.pace(2));
        start.restore(counter.game.world);
        counter.game.tick(5);
        assertThat(counter.timeline.rollback()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void aCommandCannotMoveTheTimelineOrLoad(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        Capture start = Saves.builder("counter").build().capture(counter.game.world);
        counter.game.tick(5);
        List<Edit> commands = List.of(
                world -> timeline.seek(2),
                world -> timeline.undo(),
                world -> timeline.lookAhead(() -> 0),
                start::restore);
        for (Edit command : commands) {
            assertThatThrownBy(() -> counter.game.simulation.input().apply(command))
                    .hasMessageContaining("from within a command");
        }
        counter.game.tick(5);
        timeline.rollback(2, 0, counter.pace(2));
        assertThat(counter.count().value).isEqualTo(1 + 9 * 2);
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
    void aCommandThatThrowsEndsOnlyItself(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(12);
        counter.timeline.correct(3, 0, counter.pace(2));
        assertThatThrownBy(() -> counter.timeline.rollback(8, 0, counter.pace(-1)))
                .hasMessage("backwards");
        counter.game.tick();
        assertThat(counter.count().value).isEqualTo(2 + 11 * 2);
        assertThat(counter.logged()).containsExactly(10, 20);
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

    @ParameterizedTest
    @EnumSource
    void aWriteOrASpawnThatSharesARecordWithATickIsNotLost(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(5);
        int guest = counter.game.world.create();
        Counter.Count guests = counter.game.add(guest, Counter.Count.class);
        counter.game.tick(5);
        timeline.correct(3, 0, counter.pace(9));
        timeline.correct(9, 1, counter.pace(2));

        assertThatThrownBy(timeline::rollback).hasMessageContaining("not input");
        assertThat(counter.game.get(guest, Counter.Count.class)).isSameAs(guests);
        assertThat(timeline.rollback()).as("the correction after the spawn").isTrue();
        assertThat(counter.count().value).isEqualTo(8 + 2 * 2);

        guests.value = 7;
        counter.game.tick();
        assertThatThrownBy(() -> timeline.rollback(9, 1, counter.pace(3))).hasMessageContaining("not input");
        assertThat(guests.value).isEqualTo(7);
    }

    @Test
    void denseHistoryChecksEachTickOnce() {
        Counter counter = new Counter(History.builder());
        counter.game.tick(30);
        counter.timeline.rollback(11, 0, counter.pace(2));
        assertThat(counter.repeated).isEqualTo(2 * 20);

        counter.game.tick();
        counter.timeline.rollback(12, 0, counter.pace(3));
        assertThat(counter.repeated).isEqualTo(2 * 20 + 1 + 20);
    }

    @ParameterizedTest
    @EnumSource
    void aRollbackThatFailsLosesNoTickThoughTheTickWouldFailAgain(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Playhead playhead = Playhead.builder(counter.timeline).build();
        List<Integer> heard = counter.listen(playhead);
        playhead.step(20);
        counter.setPaceUndoably(2);
        playhead.step(10);
        Runnable logic = counter.game.logic;
        AtomicBoolean broken = new AtomicBoolean();
        counter.game.logic = () -> {
            logic.run();
            if (broken.get() || (counter.count().pace == 7 && counter.timeline.tick() == 15)) {
                broken.set(true);
                throw new AssertionError("seven");
            }
        };
        counter.timeline.correct(3, 1, counter.pace(1));

        assertThatThrownBy(() -> counter.timeline.rollback(8, 0, counter.pace(7)))
                .hasMessage("seven");

        assertThat(List.of(counter.timeline.tick(), counter.count().value)).containsExactly(30L, 40L);
        broken.set(false);
        playhead.update(0);
        assertThat(heard).isEqualTo(counter.logged()).containsExactly(10, 20, 30, 40);
        assertThat(counter.timeline.rollback()).as("the other correction").isTrue();
        counter.timeline.undo();
        assertThat(counter.count().value).isEqualTo(20);
    }
}
