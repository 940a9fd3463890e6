package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Input;
import dev.offstage.history.Counter.Keeping;
import dev.offstage.history.check.SyncTest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A game in which one move of the player takes several ticks, which need not be recorded. */
class TurnsTest {
    private static void takeTurn(Counter counter, int pace) {
        counter.timeline.undoable("turn", () -> {
            counter.game.simulation.input().submit(counter.pace(pace));
            counter.game.simulation.advance(3);
        });
    }

    @ParameterizedTest
    @EnumSource
    void eachRedoBringsBackOneWholeTurn(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        takeTurn(counter, 10);
        takeTurn(counter, 100);
        counter.game.tick(2);
        counter.timeline.undo();
        counter.timeline.undo();
        assertThat(counter.count().value).isZero();

        counter.timeline.redo();
        assertThat(counter.count().value).isEqualTo(30);
        counter.timeline.redo();
        assertThat(counter.count().value).isEqualTo(330);
        assertThat(counter.timeline.newest()).isEqualTo(8);
    }

    @ParameterizedTest
    @EnumSource
    void afterARedoneTurnOnlyTheCommandsWaitThatItHadNotApplied(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Input input = counter.game.simulation.input();
        input.submit(2, 1, counter.pace(7));
        input.submit(5, 1, counter.pace(1000));
        counter.timeline.undoable("turn", () -> {
            input.submit(3, 0, counter.pace(10));
            counter.game.tick(3);
        });
        counter.game.tick(4);
        counter.timeline.undo();
        counter.timeline.redo();

        counter.game.tick(2);
        assertThat(counter.count().value).isEqualTo(1 + 7 + 10 + 10 + 1000);
    }

    @ParameterizedTest
    @EnumSource
    void aCommandIsNotAppliedTwiceIfPlayWentOnFromTheMiddleOfItsTurn(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.timeline.undoable("turn", () -> {
            counter.game.tick(3);
            counter.game.simulation.input().submit(counter.pace(10));
        });
        counter.timeline.seek(1);
        counter.game.tick(4);
        counter.timeline.undo();
        counter.timeline.redo();

        counter.count().pace = 0;
        counter.game.tick();
        assertThat(counter.count().value).isEqualTo(1 + 10 + 10);
    }

    @ParameterizedTest
    @EnumSource
    void anEditInThePastJustBeforeATurnCountsOnce(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(4);
        counter.timeline.seek(2);
        counter.game.simulation.input().apply(world -> counter.count().value += 1000);
        takeTurn(counter, 10);

        counter.timeline.undo();
        counter.game.tick(2);
        assertThat(SyncTest.runExactly(counter.game.world, 2)).isEmpty();
        counter.timeline.seek(2);
        assertThat(counter.count().value).isEqualTo(1002);

        counter.timeline.redo();
        assertThat(counter.count().value).isEqualTo(1032);
        assertThat(SyncTest.runExactly(counter.game.world, 3)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTurnIsStillRedoneWholeAfterARollback(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(2);
        takeTurn(counter, 10);
        counter.game.tick(2);
        counter.timeline.rollback(2, 1, counter.pace(5));
        counter.timeline.undo();
        counter.timeline.redo();
        assertThat(counter.count().value).isEqualTo(1 + 5 + 30);
    }

    @ParameterizedTest
    @EnumSource
    void aDragIsRedoneUpToWhereItWasUndone(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        for (int drag = 0; drag < 2; drag++) {
            counter.timeline.undoPoint("drag");
            for (int i = 0; i < 3; i++) {
                counter.game.simulation.input().apply(counter.pace(counter.count().pace + 1));
                counter.game.tick();
            }
        }
        counter.timeline.undo();
        counter.timeline.undo();
        assertThat(counter.count().pace).isEqualTo(1);

        counter.timeline.redo();
        assertThat(counter.count().pace).isEqualTo(4);
        counter.timeline.redo();
        assertThat(counter.count().pace).isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource
    void theSyncTestRunsTicksThatHaveNoRecord(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        takeTurn(counter, 10);
        takeTurn(counter, 100);
        counter.game.tick();
        assertThat(SyncTest.runExactly(counter.game.world, 5)).isEmpty();

        List<Long> hooked = new ArrayList<>();
        assertThat(SyncTest.runExactly(counter.game.world, 3, hooked::add)).isEmpty();
        assertThat(hooked).containsExactly(4L, 5L, 6L, 7L);

        assertThat(SyncTest.runExactly(counter.game.world, 7, tick -> counter.count().value += tick == 5 ? 1 : 0))
                .map(SyncTest.Desync::tick)
                .contains(6L);
        assertThat(counter.count().value).isEqualTo(430);
    }
}
