package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.Counter.Keeping;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A command that an undoable step has submitted waits only where that step lies behind the world. */
class StepCommandsTest {
    private static final int DUE = 20;
    private static final int PACE = 7;

    private static void order(Counter counter) {
        counter.timeline.undoable("order", () -> counter.game.simulation.input().submit(DUE, 0, counter.pace(PACE)));
    }

    /** Six ticks, with the order given on the fourth. */
    private static Counter ordered(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(4);
        order(counter);
        counter.game.tick(2);
        return counter;
    }

    private static Branch keepFutureOf(Counter counter, long tick) {
        counter.timeline.seek(tick);
        return counter.timeline.keepFuture("future of " + tick);
    }

    private static int paceOnceDue(Counter counter) {
        return counter.timeline.lookAhead(DUE, () -> counter.count().pace);
    }

    @ParameterizedTest
    @EnumSource
    void itStaysWithItsLineInASwitch(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(5);
        Branch without = keepFutureOf(counter, 2);
        counter.game.tick();
        order(counter);

        counter.timeline.switchTo(without);
        assertThat(paceOnceDue(counter)).isEqualTo(1);

        counter.timeline.switchTo(counter.timeline.branches().get(0));
        assertThat(paceOnceDue(counter)).isEqualTo(PACE);
    }

    @ParameterizedTest
    @EnumSource
    void itGoesWithTheFutureThatIsKept(Keeping keeping) {
        Counter counter = ordered(keeping);

        Branch with = keepFutureOf(counter, 2);
        assertThat(paceOnceDue(counter)).isEqualTo(1);

        counter.timeline.switchTo(with);
        assertThat(paceOnceDue(counter)).isEqualTo(PACE);
    }

    @ParameterizedTest
    @EnumSource
    void itWaitsOnEachBranchThatHasItsStep(Keeping keeping) {
        Counter counter = ordered(keeping);
        Branch first = keepFutureOf(counter, 5);
        counter.game.tick(DUE);
        keepFutureOf(counter, 2);

        counter.timeline.switchTo(first);

        assertThat(paceOnceDue(counter)).isEqualTo(PACE);
    }

    @ParameterizedTest
    @EnumSource
    void playFromBeforeItsStepDropsItButALookAtThePastDoesNot(Keeping keeping) {
        Counter counter = ordered(keeping);
        counter.game.simulation.input().submit(DUE + 1, 1, counter.pace(3));

        counter.timeline.seek(2);
        counter.timeline.seek(6);
        assertThat(counter.timeline.lookAhead(DUE - 6, () -> counter.count().pace))
                .isEqualTo(PACE);

        counter.timeline.seek(2);
        counter.game.tick(DUE - 2);
        assertThat(counter.count().pace).isEqualTo(1);
        counter.game.tick();
        assertThat(counter.count().pace).as("the command of no step").isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void itOutlivesARollbackAndAFailedStepBeforeItsOwn(Keeping keeping) {
        Counter counter = ordered(keeping);

        counter.timeline.rollback(2, 0, counter.pace(2));
        counter.timeline.seek(3);
        assertThatThrownBy(() -> counter.timeline.undoable("fails", () -> {
                    counter.game.tick();
                    throw new IllegalStateException("no");
                }))
                .hasMessage("no");
        counter.timeline.seek(6);

        assertThat(paceOnceDue(counter)).isEqualTo(PACE);
    }

    @ParameterizedTest
    @EnumSource
    void itStillWaitsAtTheTickOfARedoAfterAQuestionAtThePresent(Keeping keeping) {
        Counter counter = ordered(keeping);
        counter.game.tick(DUE);
        counter.timeline.undo();
        counter.timeline.redo();
        counter.timeline.seek(counter.timeline.newest());

        counter.timeline.rerun(DUE, counter::count);
        counter.timeline.seek(4);

        assertThat(paceOnceDue(counter)).isEqualTo(PACE);
    }
}
