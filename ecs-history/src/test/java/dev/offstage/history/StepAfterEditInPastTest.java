package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.Counter.Keeping;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A turn that begins in the past, after an edit, has its undo point at a moment that no record has. */
class StepAfterEditInPastTest {
    /** The pace is 2 from tick 1, and 10 from tick 3, where a turn of two ticks begins. */
    private static Counter afterTurn(Keeping keeping) {
        Counter counter = new Counter(keeping.history().keepBranches(true));
        counter.game.tick();
        counter.setPaceUndoably(2);
        counter.game.tick(5);
        counter.timeline.seek(3);
        counter.game.simulation.input().apply(counter.pace(10));
        counter.timeline.undoable("turn", () -> counter.game.tick(2));
        assertThat(counter.count().value).isEqualTo(25);
        return counter;
    }

    private static void assertUndoGoesTo(Counter counter, long tick, long valueOfNextTick) {
        assertThat(counter.timeline.undo()).isTrue();
        assertThat(counter.timeline.tick()).isEqualTo(tick);
        assertThat(counter.timeline.oldest()).isZero();
        counter.game.tick();
        assertThat(counter.count().value).isEqualTo(valueOfNextTick);
    }

    @ParameterizedTest
    @EnumSource
    void playFromTheRecordDropsThePointWithTheEdit(Keeping keeping) {
        Counter counter = afterTurn(keeping);
        counter.timeline.seek(3);
        counter.game.tick(4);

        assertThat(counter.timeline.undoPoints()).hasSize(1);
        assertUndoGoesTo(counter, 1, 2);
    }

    @ParameterizedTest
    @EnumSource
    void itsBranchKeepsThePoint(Keeping keeping) {
        Counter counter = afterTurn(keeping);
        counter.timeline.seek(3);
        Branch turn = counter.timeline.keepFuture("turn");
        counter.game.tick(4);
        counter.timeline.switchTo(turn);

        assertUndoGoesTo(counter, 3, 15);
    }

    @ParameterizedTest
    @EnumSource
    void aRollbackToItsTickKeepsThePoint(Keeping keeping) {
        Counter counter = afterTurn(keeping);
        counter.timeline.correct(4, 0, counter.pace(100));
        counter.timeline.rollback();

        assertThat(counter.count().value).isEqualTo(205);
        assertThat(counter.timeline.undoPoints()).hasSize(2);
        assertUndoGoesTo(counter, 3, 15);
    }
}
