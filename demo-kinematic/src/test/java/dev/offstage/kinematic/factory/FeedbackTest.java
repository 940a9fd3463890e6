package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.entity;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.resourcesIn;
import static dev.offstage.kinematic.factory.Scene.room;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Standstill.Cause;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the game tells its player. */
class FeedbackTest {
    private static final RoomPlan MINE = room("a", 0, machine(1, 50, "-> 1 ore", 100));
    private static final RoomPlan WORKS =
            room("b", 1, machine(1, 100, "1 ore -> 1 bar", 10), machine(2, 300, "1 bar ->", 1));

    private final Game game =
            Game.builder(WorldPlan.of(MINE, WORKS)).history(true).build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run 1                       | WAITING     | It waits for 1 ore from a:1.
            aim a:1 90 600              | NOT_REACHED | It waits for 1 ore. A shot from a:1 would not reach it now.
            recipe b:1 1 ore + 2 tin -> | NOT_MADE    | It waits for 2 tin, which nothing makes.
            recipe b:1 11 ore ->        | TOO_SMALL   | It needs 11 ore, but its capacity is 10.
            """)
    void aMachineSaysWhyItStandsStill(String script, Cause cause, String text) {
        play(game, script);

        assertThat(game.standstill(entity(game, "b:1"))).contains(new Standstill(cause, text));
        assertThat(game.standstill(entity(game, "a:1"))).isEmpty();
    }

    @Test
    void ratesFollowTheHistoryThatIsPlayed() {
        play(game, "run 910");
        assertThat(game.production().madePerMinute("ore", 4, 300)).containsExactly(Double.NaN, 36, 36, 36);
        assertThat(game.production().used("bar")).isEqualTo(8);

        play(game, "rewind 600; remove a:1; run 600");

        assertThat(game.production().madePerMinute("ore", 3, 300)).containsExactly(36, 0, 0);
        assertThat(game.production().usedPerMinute("bar", 1, 900)).containsExactly(12);
        assertThat(game.production().used("clock")).isZero();
    }

    @Test
    void aRoomWasWatchedOnTheTicksThatWereFirstPlayedWithItReal() {
        play(game, "run 2; focus b; run 2; pin b abstract; run 2; fidelity real; run 2; rewind 7; focus a");
        assertThat(watched("a")).containsExactly(0, 1, 2, 7, 8);
        assertThat(watched("b")).containsExactly(3, 4, 7, 8);

        play(game, "fidelity auto; run 7");

        assertThat(watched("b")).isEmpty();
    }

    private long[] watched(String room) {
        return LongStream.rangeClosed(0, 8)
                .filter(tick -> game.wasWatched(game.room(room), tick))
                .toArray();
    }

    @Test
    void aRoomDiffersFromItsMapAfterARewindPastTheReload() {
        play(game, "run 5; move b:1 9 9; remove b:2; place b wall 0 0 1 1; run 5");
        game.reload(WorldPlan.of(room("a", 0, machine(1, 60, "-> 1 ore", 100)), WORKS));
        assertThat(game.differsFromMap(game.room("a"))).isFalse();

        play(game, "rewind 1");

        assertThat(game.differsFromMap(game.room("a"))).isTrue();
        assertThat(game.differsFromMap(game.room("b"))).isFalse();
    }

    @Test
    void aTrailLeadsThroughRoomsAndMachinesAndBack() {
        Trail trail = game.follow(resourcesIn(play(game, "run 101"), "a")[0]);

        assertThat(sightings(trail, "run 3"))
                .containsExactly("ore over a", "ore over b", "ore in b", "bar over b", "gone");
        assertThat(sightings(trail, "rewind 3"))
                .containsExactly("gone", "bar over b", "ore in b", "ore over b", "ore over a");
    }

    private Set<String> sightings(Trail trail, String frame) {
        Set<String> seen = new LinkedHashSet<>();
        for (int i = 0; i < 30; i++) {
            play(game, frame);
            seen.add(trail.find()
                    .map(at -> at.resource()
                            + (at.inMachine() ? " in " : " over ")
                            + game.rooms().name(at.room()))
                    .orElse("gone"));
        }
        return seen;
    }
}
