package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.entity;
import static dev.offstage.kinematic.factory.Scene.game;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.resourcesIn;
import static dev.offstage.kinematic.factory.Scene.room;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.core.Advance;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Undo, branches, sleep and the rest of what a game with unlimited history can do. */
class SessionHistoryTest {
    private static final RoomPlan MINE = room("a", 0, machine(1, 50, "-> 1 ore", 100));
    private static final RoomPlan WORKS = room("b", 1, machine(1, 300, "1 ore ->", 1));

    private final Game game = Game.builder(WorldPlan.of(MINE, WORKS))
            .unlimitedHistory()
            .checkMarks(true)
            .build();

    private static long straight(String script) {
        return play(game(MINE, WORKS), script).digest();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run 120; aim a:1 1 9; remove b:1; run 50; undo                      | run 120; aim a:1 1 9
            run 120; aim a:1 1 9; remove b:1; undo; undo; run 9                 | run 129
            run 120; aim a:1 1 9; remove b:1; run 50; undo; undo; redo          | run 120; aim a:1 1 9
            run 120; remove b:1; run 50; undo; run 300; redo                    | run 120; remove b:1
            run 120; aim a:1 1 9; run 5; remove b:1; run 5; rewind 8; undo      | run 120
            remove b:1; undo                                                    | run 0
            run 300; rewind 200; remove b:1; run 20; branch 1                   | run 300
            run 300; rewind 200; remove b:1; run 20; branch 1; branch 1; run 1  | run 100; remove b:1; run 21
            sleep 5000                                                          | run 5000
            sleep 5000; rewind 1234; rewind 1; remove b:1; sleep 70             | run 3765; remove b:1; run 70
            sleep 5000; rewind 1234; remove b:1; undo                           | run 3766
            sleep 5000; rewind 1234; run 1; branch 1                            | run 5000
            sleep 40000; run 10; rewind 40010                                   | run 0
            """)
    void aScriptEndsAsItsStraightStoryDoes(String script, String story) {
        assertThat(play(game, script).digest()).isEqualTo(straight(story));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            undo                                    | no edit to undo
            remove b:1; undo; aim a:1 1 9; redo     | nothing to redo
            branch 1                                | no branch 1
            run 9; rewind 10                        | history holds ticks 0 to 9
            """)
    void whatHistoryDoesNotHoldIsRefused(String script, String cause) {
        assertThatThrownBy(() -> play(game, script))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aRefusedEditKeepsTheFutureAndIsNothingToUndo() {
        play(game, "run 300; rewind 100");

        assertThatThrownBy(() -> play(game, "remove a:9")).isInstanceOf(BadInputException.class);

        assertThat(game.undoable()).isEmpty();
        assertThat(game.timeline().branches()).isEmpty();
        game.timeline().seek(300);
        assertThat(game.digest()).isEqualTo(straight("run 300"));
    }

    @Test
    void aReloadedMapIsAnEditLikeAnyOther() {
        play(game, "run 5; remove b:1; run 5").reload(WorldPlan.of(MINE));
        assertThat(game.edits()).containsExactly(entry(5L, "remove b:1"), entry(10L, "map reloaded"));

        play(game, "run 200; undo");

        assertThat(game.digest()).isEqualTo(straight("run 5; remove b:1; run 5"));
        assertThat(game.undoable()).contains("remove b:1");
        assertThat(game.redoable()).contains("map reloaded");
    }

    @Test
    void ratesAndWatchersBelongToTheirBranch() {
        play(game, "run 900; rewind 590; remove a:1; focus b; run 590");
        assertThat(game.production().madePerMinute("ore", 3, 300)).containsExactly(36, 0, 0);
        assertThat(game.wasWatched(game.room("b"), 800)).isTrue();

        play(game, "branch 1");

        assertThat(game.production().madePerMinute("ore", 3, 300)).containsExactly(36, 36, 36);
        assertThat(game.wasWatched(game.room("b"), 800)).isFalse();
    }

    @Test
    void aSleepGoesInSlicesAndNobodyWatchesIt() {
        Sleep sleep = game.sleep(900);

        assertThat(sleep.resume(Duration.ZERO)).isFalse();
        assertThat(sleep.progress()).isStrictlyBetween(0.0, 1.0);
        assertThat(game.rooms().level(game.room("a"))).isEqualTo(Level.REAL);
        assertThat(sleep.resume(Duration.ofDays(1))).isTrue();
        assertThat(game.digest()).isEqualTo(straight("run 900"));
        assertThat(game.wasWatched(game.room("a"), 500)).isFalse();
        assertThat(game.production().madePerMinute("ore", 3, 300)).containsExactly(36, 36, 36);
    }

    @Test
    void noSystemOfTheGameKeepsIdleTicksFromBeingJumped() {
        Advance advance = play(game, "focus none; run 1")
                .world()
                .getSystem(Simulation.class)
                .advance(1000);

        assertThat(advance.obstacle()).isEmpty();
        assertThat(advance.skipped()).isGreaterThan(900);
    }

    @Test
    void aSleepStopsOnTheTickThatBreaksALimit() {
        String flood = "recipe a:1 -> 1000 ore; set a:1 gap 0; set a:1 ticks 1; aim a:1 0 0;";

        assertThatThrownBy(() -> play(game(MINE), flood + "sleep 9000")).hasMessageContaining("tick 200: more than");
    }

    @Test
    void aSupposedEditAnswersAndIsGone() {
        int drill = entity(play(game, "run 130"), "a:1");
        Command.Edit wall = new Command.PlaceLine("a", false, new Point(390, 0), new Point(390, 400));

        assertThat(game.suppose(wall, () -> game.predict(drill, 0, 600, "ore").kind()))
                .isEqualTo(Arrival.Kind.DESTROYED);

        assertThat(game.undoable()).isEmpty();
        assertThat(play(game, "run 100").digest()).isEqualTo(straight("run 230"));
    }

    @ParameterizedTest
    @CsvSource({"undo", "rewind 5"})
    void aResourceThatBecomesRealUnderTheIdOfAnObjectThatWasTakenBackIsNoEdit(String travel) {
        play(game, "focus none; run 9; place b mirror 0 0 9 9; run 2");
        int mirror = entity(game, "b:-1");
        play(game, travel + "; run 110");
        assertThat(resourcesIn(game, "a")).containsExactly(mirror);

        play(game, "pin a real; run 5");

        assertThat(game.prove(20).allReal().digest()).isEqualTo(game.digest());
    }

    @Test
    void noTicksProveNothing() {
        play(game, "run 9; rewind 9");

        assertThatThrownBy(() -> game.prove(600))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("play on");
    }

    @Test
    void aProofRunsThePastAgainAtBothCostsAndLeavesTheGameWhereItWas() {
        play(game, "focus none; run 700; place b mirror 0 0 9 9; run 320; rewind 20");

        Proof proof = game.prove(600);

        assertThat(proof.from()).isEqualTo(400);
        assertThat(proof.holds()).isTrue();
        assertThat(proof.allReal().digest()).isEqualTo(game.digest());
        assertThat(proof.allReal().steps()).as("six flights of 63 ticks").isEqualTo(6 * 63);
        assertThat(proof.asPlayed().steps()).isLessThan(63);
        assertThat(game.timeline().newest()).isEqualTo(1020);
        assertThat(game.rooms().level(game.room("a"))).isEqualTo(Level.ABSTRACT);
    }
}
