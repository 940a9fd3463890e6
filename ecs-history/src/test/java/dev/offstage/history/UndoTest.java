package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import dev.offstage.core.Input;
import dev.offstage.history.Counter.Count;
import dev.offstage.history.Counter.Keeping;
import java.util.List;
import org.junit.jupiter.api.Test;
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
    void pointsAndRedoOutliveTheirTicks(Keeping keeping) {
        Counter counter = new Counter(keeping.history().keepTicks(20));
        Timeline timeline = counter.timeline;
        counter.game.tick(2);
        counter.setPaceUndoably(2);
        counter.game.tick(50);
        counter.setPaceUndoably(3);
        counter.game.tick(100);
        assertThat(timeline.oldest()).isEqualTo(132);

        timeline.undo();
        assertThat(List.of(timeline.oldest(), timeline.newest(), counter.count().value))
                .containsExactly(52L, 52L, 102L);
        timeline.undo();
        counter.game.tick(70);
        assertThat(counter.count().value).isEqualTo(72);

        timeline.redo();
        assertThat(counter.count().value).isEqualTo(102);
        timeline.redo();
        timeline.seek(152);
        counter.game.tick();
        assertThat(counter.count().value).isEqualTo(102 + 3 * 101);
        assertThat(timeline.undoPoints()).containsExactly(new UndoPoint("pace 2", 2), new UndoPoint("pace 3", 52));
    }

    @ParameterizedTest
    @EnumSource
    void theGameCanLimitThePoints(Keeping keeping) {
        Counter counter = new Counter(keeping.history().keepUndoPoints(2));
        for (int pace = 2; pace <= 5; pace++) {
            counter.setPaceUndoably(pace);
        }

        assertThat(List.of(counter.timeline.undo(), counter.timeline.undo(), counter.timeline.undo()))
                .containsExactly(true, true, false);
        assertThat(counter.count().pace).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void aStepInThePastIsUndoneToTheWorldAsItWas(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(10);
        counter.timeline.seek(5);
        counter.game.simulation.input().apply(counter.pace(7));
        counter.count().value = 100;
        counter.chimes.log(Counter.Sound.CHIME, 0, counter.entity, 100, 0, 0);
        assertThatThrownBy(() -> counter.setPaceUndoably(-1)).hasMessage("backwards");
        counter.setPaceUndoably(9);

        counter.timeline.undo();
        assertThat(counter.logged()).containsExactly(100);
        counter.game.tick(3);
        counter.timeline.seek(6);

        assertThat(counter.count().value).isEqualTo(107);
    }

    @ParameterizedTest
    @EnumSource
    void aStepThatChangesNothingKeepsRedoAndTheFuture(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.setPaceUndoably(2);
        counter.timeline.undo();
        counter.setPaceUndoably(1);
        counter.game.tick(9);
        counter.timeline.seek(4);
        counter.setPaceUndoably(1);

        assertThat(counter.timeline.undoPoints()).isEmpty();
        assertThat(counter.timeline.redoPoints()).hasSize(1);
        assertThat(counter.timeline.newest()).isEqualTo(9);
    }

    @ParameterizedTest
    @EnumSource
    void aStepThatThrowsLeavesNoTraceWhateverItHasDone(Keeping keeping) {
        for (long start : new long[] {10, 4}) {
            for (int ticks = 0; ticks <= 12; ticks += 12) {
                Counter counter = new Counter(keeping.history());
                counter.game.tick(10);
                counter.timeline.seek(start);
                counter.count().pace = 2;
                int ticksInStep = ticks;

                assertThatThrownBy(() -> counter.timeline.undoable("build", () -> {
                            counter.count().value += 1000;
                            counter.game.world.create();
                            counter.game.simulation.input().submit(99, 0, counter.pace(50));
                            counter.game.tick(ticksInStep);
                            counter.game.world.process();
                            throw new AssertionError("taken");
                        }))
                        .hasMessage("taken");

                assertThat(List.of(counter.timeline.tick(), counter.timeline.newest()))
                        .containsExactly(start, 10L);
                assertThat(counter.logged()).containsExactly(10);
                assertThat(counter.game.world.create()).isEqualTo(counter.entity + 1);
                counter.game.tick(100);
                counter.timeline.seek(start + 99);
                assertThat(counter.count().value).isEqualTo(start + 2 * 99);
                assertThat(counter.timeline.undo()).isFalse();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCommandThatWaitsGoesAndComesBackWithItsStep(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        Input input = counter.game.simulation.input();
        counter.timeline.undoable("two", () -> input.submit(counter.pace(2)));
        counter.timeline.undoable("five", () -> input.submit(counter.pace(5)));
        input.submit(3, 1, counter.pace(10));

        counter.timeline.undo();
        counter.game.tick(3);
        assertThat(counter.count().value).isEqualTo(2 + 2 + 10);

        counter.timeline.redo();
        counter.game.tick(3);
        assertThat(counter.count().value).isEqualTo(5 + 5 + 10);

        counter.timeline.undo();
        counter.timeline.redo();
        counter.game.tick();
        assertThat(counter.count().value).as("played on from the redo").isEqualTo(5);

        counter.game.tick(2);
        counter.timeline.undo();
        counter.timeline.redo();
        counter.timeline.seek(3);
        counter.count().pace = 0;
        counter.game.tick();
        assertThat(counter.count().pace).as("the redone ticks had applied it").isZero();
    }

    @ParameterizedTest
    @EnumSource
    void undoKeepsTheInstancesOfAnEntityFromTheSameTick(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        counter.game.tick(3);
        int entity = counter.game.world.create();
        Count count = counter.game.add(entity, Count.class);
        counter.timeline.undoable("add", () -> count.value++);

        counter.timeline.undo();
        counter.timeline.redo();

        assertThat(counter.game.get(entity, Count.class)).isSameAs(count);
    }

    public static class Terrain extends Component {
        long[] heights = new long[200_000];
    }

    @Test
    void aLargeWorldThatResimulatesTellsEmptyAndFailedStepsWithoutACopy() {
        Counter counter = new Counter(History.builder().runAgain(8));
        Terrain terrain = counter.game.add(counter.entity, Terrain.class);
        counter.game.tick(10);

        counter.setPaceUndoably(1);
        assertThatThrownBy(() -> counter.setPaceUndoably(-1)).hasMessage("backwards");
        assertThat(counter.repeated).isZero();
        assertThatThrownBy(() -> counter.timeline.undoable("dig", () -> {
                    terrain.heights[7] = -1;
                    counter.setPaceUndoably(-1);
                }))
                .hasMessage("backwards");
        assertThat(terrain.heights[7]).isZero();
        assertThat(counter.timeline.undoPoints()).isEmpty();

        counter.timeline.undoable("raise", () -> terrain.heights[7] = 1);
        counter.setPaceUndoably(2);
        counter.timeline.undo();
        assertThat(List.of(terrain.heights[7], (long) counter.count().pace)).containsExactly(1L, 1L);
        counter.timeline.undo();
        assertThat(terrain.heights[7]).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void undoingManyEditsOfOneTickCostsTheSameForEach(Keeping keeping) {
        long[] restores = new long[2];
        long[] bytes = new long[2];
        for (int size = 0; size < 2; size++) {
            Counter counter = new Counter(keeping.history());
            int edits = 150 << size;
            int index = size;
            long empty = counter.timeline.bytes();
            counter.game.simulation.addRestoreListener(restore -> restores[index]++);
            for (int i = 0; i < edits; i++) {
                counter.timeline.undoable("add", () -> counter.count().value++);
            }
            for (int left = edits - 1; left >= 0; left--) {
                counter.timeline.undo();
                assertThat(counter.count().value).isEqualTo(left);
            }
            bytes[size] = counter.timeline.bytes() - empty;
            while (counter.timeline.redo()) {
                // The condition has redone one.
            }
            assertThat(counter.count().value).isEqualTo(edits);
        }
        assertThat(restores[1]).isLessThan(restores[0] * 5 / 2);
        assertThat(bytes[1]).isLessThan(bytes[0] * 5 / 2);
    }
}
