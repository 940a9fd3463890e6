package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.history.Counter.Count;
import dev.offstage.history.Counter.Keeping;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UndoTest {
    @ParameterizedTest
    @EnumSource
    void threeEditsOnOneTickAreUndoneAndRedoneOneByOne(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(5);
        for (int pace = 2; pace <= 4; pace++) {
            counter.setPaceUndoably(pace);
        }
        for (int pace = 3; pace >= 1; pace--) {
            assertThat(timeline.undo()).isTrue();
            assertThat(counter.count().pace).isEqualTo(pace);
            assertThat(timeline.valueAt(counter.entity, Count.class, 5).pace).isEqualTo(pace);
        }
        assertThat(timeline.undo()).isFalse();
        assertThat(timeline.redoPoints()).extracting(UndoPoint::name).containsExactly("pace 2", "pace 3", "pace 4");
        for (int pace = 2; pace <= 4; pace++) {
            assertThat(timeline.redo()).isTrue();
            assertThat(counter.count().pace).isEqualTo(pace);
        }
        assertThat(timeline.redo()).isFalse();
        assertThat(timeline.undoPoints()).hasSize(3).startsWith(new UndoPoint("pace 2", 5));
    }

    @ParameterizedTest
    @EnumSource
    void redoSurvivesRunningOnAndBringsTheFutureBackWithItsEvents(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Timeline timeline = counter.timeline;
        counter.game.tick(10);
        counter.setPaceUndoably(5);
        counter.game.tick(6);
        timeline.undo();
        assertThat(timeline.newest()).isEqualTo(10);
        counter.game.tick(10);
        assertThat(counter.logged()).containsExactly(10, 20);

        timeline.redo();
        assertThat(timeline.tick()).isEqualTo(10);
        assertThat(counter.count().pace).isEqualTo(5);
        assertThat(timeline.newest()).isEqualTo(16);
        assertThat(counter.logged()).containsExactly(10, 20, 30, 40);
    }

    @ParameterizedTest
    @EnumSource
    void aNewPointEndsRedoAndARefusedEditDoesNot(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.setPaceUndoably(2);
        counter.timeline.undo();
        counter.game.tick(9);
        counter.timeline.seek(4);
        assertThatThrownBy(() -> counter.setPaceUndoably(-1)).hasMessage("backwards");
        assertThat(counter.timeline.newest()).isEqualTo(9);
        assertThat(counter.timeline.undoPoints()).isEmpty();
        assertThat(counter.timeline.redoPoints()).hasSize(1);
        counter.setPaceUndoably(3);
        assertThat(counter.timeline.redo()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void undoingInThePastTakesTheLastEditBeforeIt(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(3);
        counter.timeline.undoable("both", () -> {
            counter.setPaceUndoably(2);
            counter.count().value = 100;
        });
        counter.game.tick(30);
        counter.setPaceUndoably(3);
        counter.timeline.seek(20);
        counter.timeline.undo();
        assertThat(counter.count().value).isEqualTo(3);
        assertThat(counter.count().pace).isEqualTo(1);
        assertThat(counter.timeline.undoPoints()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aPointGoesWithItsTick(Keeping keeping) {
        Counter counter = new Counter(keeping.history().keepTicks(20));
        counter.game.tick(2);
        counter.timeline.undoPoint("early");
        counter.game.tick(19);
        assertThat(counter.timeline.undoPoints()).hasSize(1);
        counter.game.tick(2);
        assertThat(counter.timeline.undo()).isFalse();
    }
}
