package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.SIZE;
import static dev.offstage.kinematic.factory.Scene.barrier;
import static dev.offstage.kinematic.factory.Scene.game;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.playAtEveryFidelity;
import static dev.offstage.kinematic.factory.Scene.resourcesIn;
import static dev.offstage.kinematic.factory.Scene.room;
import static dev.offstage.kinematic.factory.Scene.ticksOf;
import static dev.offstage.kinematic.factory.Scene.tuned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Detail;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    @Test
    void aSourceLaunchesOncePerWorkTime() {
        Game game = game(room("a", 0, machine(1, 50, "-> 1 ore", 30)));
        List<Long> launches = ticksOf(Happening.LAUNCHED, game);

        play(game, "run 95");

        assertThat(launches).containsExactly(30L, 60L, 90L);
    }

    @Test
    void workStartsAgainOnTheTickOfABatchsLastLaunch() {
        Game game = game(room("a", 0, machine(1, 50, "-> 2 ore + 1 slag", 30)));
        List<Long> launches = ticksOf(Happening.LAUNCHED, game);

        play(game, "run 80");

        assertThat(launches).containsExactly(30L, 36L, 42L, 72L, 78L);
        assertThat(game.counts().get("slag").produced()).isEqualTo(1);
    }

    @Test
    void aGapOfNoTicksLaunchesTheWholeBatchAtOnce() {
        Game game = game(room("a", 0, tuned(machine(1, 50, "-> 3 ore", 30), m -> m.withGap(0))));
        List<Long> launches = ticksOf(Happening.LAUNCHED, game);

        play(game, "run 59");

        assertThat(launches).containsExactly(30L, 30L, 30L);
    }

    @Test
    void aMachineWaitsForEveryIngredientAndAFullOneLetsTheRestPass() {
        WorldPlan plan = WorldPlan.of(room(
                "a",
                0,
                machine(1, 50, "-> 1 ore", 10),
                tuned(machine(2, 200, "2 ore + 1 coal -> 1 bar", 5), m -> m.withCapacity(3))));

        Game game = playAtEveryFidelity(plan, "run 100; remove a:1; run 100");

        assertThat(game.counts().get("ore")).isEqualTo(new Counts(10, 0, 7, 0, 3));
    }

    @Test
    void aRecipeMayHaveManyIngredients() {
        String five = "1 a + 2 b + 1 c + 2 d + 1 e";
        WorldPlan plan =
                WorldPlan.of(room("a", 0, machine(1, 50, "-> " + five, 100), machine(2, 200, five + " -> 1 f", 5)));

        Game game = playAtEveryFidelity(plan, "run 200");

        assertThat(game.counts().get("d")).isEqualTo(new Counts(2, 2, 0, 0, 0));
        assertThat(game.counts().get("f").produced()).isEqualTo(1);
    }

    @Test
    void aResourceIgnoresItsOwnMachineUntilItHasLeftIt() {
        Game game = game(room(
                "a",
                0,
                machine(1, 50, "-> 1 ore", 1000),
                machine(2, 200, "1 ore -> 1 ore", 5),
                barrier(3, 304, new Part.Mirror(1))));
        List<Long> deliveries = ticksOf(Happening.DELIVERED, game);

        play(game, "run 1045");

        // 130 px to the machine; then 5 ticks of work, 100 px to the mirror and 80 px back.
        assertThat(deliveries).hasSize(2);
        assertThat(deliveries.get(0)).isBetween(1013L, 1014L);
        assertThat(deliveries.get(1) - deliveries.get(0)).isBetween(23L, 24L);
    }

    @Test
    void aNewRecipeKeepsTheStockThatItCanUseAndLosesTheRest() {
        Game game =
                game(room("a", 0, machine(1, 50, "-> 1 ore + 1 coal", 50), machine(2, 200, "9 ore + 9 coal ->", 5)));

        play(game, "run 140; recipe a:2 5 coal -> 1 coke");

        assertThat(game.counts().get("ore")).isEqualTo(new Counts(2, 0, 2, 0, 0));
        assertThat(game.counts().get("coal")).isEqualTo(new Counts(2, 0, 0, 0, 2));
        assertThat(play(game, "remove a:2").counts().get("coal")).isEqualTo(new Counts(2, 0, 2, 0, 0));
    }

    @Test
    void aSpreadUsesExactlyItsVariants() {
        assertThat(anglesOfSpread(3)).containsExactly(-20L, 0L, 20L);
        assertThat(anglesOfSpread(1)).containsExactly(0L);
        assertThat(anglesOfSpread(0)).hasSizeGreaterThan(20).allMatch(angle -> Math.abs(angle) <= 20);
    }

    private static Set<Long> anglesOfSpread(int variants) {
        Game game = game(room(
                "a",
                0,
                tuned(
                        machine(1, 50, "-> 1 ore", 1),
                        m -> m.withSpread(20, variants).withAim(0, 10))));
        return IntStream.of(resourcesIn(play(game, "run 100"), "a"))
                .mapToObj(resource -> game.flights().body(resource, new Body()))
                .map(body -> Math.round(Math.toDegrees(Math.atan2(body.vy, body.vx))))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Test
    void aPortalMovesToTheCentreOfItsTargetAndTurns() {
        Game game = game(
                room(
                        "a",
                        0,
                        machine(1, 50, "-> 1 ore", 100),
                        barrier(2, 200, new Part.Portal(new ObjectId("b", 1), 90))),
                room("b", 5, new ObjectPlan(1, Shape.square(70, 40, 30), new Part.Portal(new ObjectId("a", 2), 0))));

        play(game, "run 125");

        Body body = game.flights().body(resourcesIn(game, "b")[0], new Body());
        assertThat(List.of(body.x, body.vx, body.vy)).containsExactly(70.0, 0.0, 600.0);
    }

    @Test
    void aPortalWhoseTargetIsRemovedDoesNothing() {
        WorldPlan plan = WorldPlan.of(
                room(
                        "a",
                        0,
                        machine(1, 50, "-> 1 ore", 100),
                        barrier(2, 200, new Part.Portal(new ObjectId("b", 1), 0)),
                        machine(3, 300, "1 ore ->", 5)),
                room("b", 5, barrier(1, 100, new Part.Marker())));

        assertThat(playAtEveryFidelity(plan, "run 205; remove b:1; run 50")
                        .counts()
                        .get("ore"))
                .isEqualTo(new Counts(2, 1, 1, 0, 0));
    }

    @Test
    void aDoorIsGoneOnEachTickAfterOneOnWhichItsOpenerWorked() {
        // A shot a tick reaches the door; its opener, in another room, works from the end of tick 0 and pauses for 6.
        Game game = game(
                room(
                        "a",
                        0,
                        machine(1, 50, "-> 1 ore", 1),
                        new ObjectPlan(2, Shape.line(59, 0, 59, SIZE), new Part.Door(new ObjectId("b", 1)))),
                room("b", 5, machine(1, 50, "-> 2 tick", 10)));
        List<Long> splats = ticksOf(Happening.SPLATTED, game);

        play(game, "run 27");

        assertThat(new TreeSet<>(splats)).containsExactly(11L, 12L, 13L, 14L, 15L, 16L, 27L);
    }

    @Test
    void aDoorShutsWhenItsOpenerIsRemoved() {
        WorldPlan plan = WorldPlan.of(room(
                "a",
                0,
                machine(1, 50, "-> 1 ore", 100),
                barrier(2, 200, new Part.Door(new ObjectId("a", 1))),
                machine(3, 300, "1 ore ->", 5)));

        assertThat(playAtEveryFidelity(plan, "run 205; remove a:1; run 50")
                        .counts()
                        .get("ore"))
                .isEqualTo(new Counts(2, 1, 1, 0, 0));
    }

    @Test
    void aFanBlowsOnlyForItsShareOfThePeriod() {
        Game game = game(room(
                "a",
                0,
                tuned(machine(1, 50, "-> 1 ore", 100), m -> m.withAim(0, 0)),
                new ObjectPlan(2, Shape.rectangle(0, 0, SIZE, SIZE), new Part.Fan(60, 0, 10, 3))));

        play(game, "run 150");

        assertThat(game.flights().body(resourcesIn(game, "a")[0], new Body()).vx)
                .isCloseTo(15, within(1e-9));
    }

    @Test
    void builtObjectsCountDownAndNoIdComesBack() {
        Game game = play(
                game(room("a", 0), room("b", 1)),
                "place a wall 0 0 9 9; remove a:-1; place a mirror 0 0 9 9; place b wall 0 0 9 9");

        assertThat(IntStream.of(game.fixturesIn(game.room("a"))).mapToObj(game::idOf))
                .containsExactly(new ObjectId("a", -2));
        assertThat(IntStream.of(game.fixturesIn(game.room("b"))).mapToObj(game::idOf))
                .containsExactly(new ObjectId("b", -1));
    }

    @Test
    void aFlickSendsTheNearestResourceToAPlacedMachine() {
        WorldPlan plan = WorldPlan.of(room("a", 0, machine(1, 50, "-> 1 ore", 10)));

        Game game = playAtEveryFidelity(
                plan, "place a machine 170 70 130 30 5 ore ->; run 30; flick a 160 200 -90 600; remove a:1; run 60");

        assertThat(game.counts().get("ore")).isEqualTo(new Counts(3, 0, 2, 0, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aim a:2 0 1        | a:2 is a wall, not a machine
            aim a:9 0 1        | room "a" has no object "9"
            recipe b:1 -> 1 x  | there is no room "b"
            remove a:dril      | has no object "dril"
            focus cave         | there is no room "cave"
            """)
    void aRefusedCommandChangesNothing(String command, String cause) {
        Game game =
                play(game(room("a", 0, machine(1, 50, "-> 1 ore", 10), barrier(2, 300, new Part.Wall()))), "run 50");
        long before = game.digest();

        assertThatThrownBy(() -> play(game, command))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThat(game.digest()).isEqualTo(before);
    }

    @Test
    void aCrowdInARoomWithCollisionsIsRefusedSooner() {
        ObjectPlan flood =
                tuned(machine(1, 50, "-> 700 a", 1), m -> m.withGap(0).withAim(0, 0));
        Game game = game(new RoomPlan("a", new Box(0, 0, SIZE, SIZE), 0, true, List.of(flood)));

        assertThatThrownBy(() -> play(game, "run 100"))
                .hasMessageContaining("tick 3: more than the limit of 2000 resources collide in room \"a\"");
    }

    @Test
    void tooManyFlightsAreRefusedAndTheBooksStillBalance() {
        ObjectPlan flood = tuned(
                machine(1, 50, "-> 1000 a + 1000 b + 1000 c", 1),
                m -> m.withGap(0).withAim(0, 0));
        Game game = Game.builder(WorldPlan.of(room("a", 0, flood)))
                .detail(Detail.ABSTRACT)
                .build();

        assertThatThrownBy(() -> play(game, "run 100")).hasMessageContaining("tick 34: more than the limit of 100000");
        assertThat(game.counts().values()).allMatch(Counts::balance);
    }
}
