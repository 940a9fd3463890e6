package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.entity;
import static dev.offstage.kinematic.factory.Scene.game;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.playAtEveryFidelity;
import static dev.offstage.kinematic.factory.Scene.resourcesIn;
import static dev.offstage.kinematic.factory.Scene.room;
import static dev.offstage.kinematic.factory.Scene.ticksOf;
import static dev.offstage.kinematic.factory.Scene.tuned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.artemis.Component;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.view.Animation;
import dev.offstage.kinematic.view.Collider;
import dev.offstage.kinematic.view.Position;
import dev.offstage.kinematic.view.Render;
import dev.offstage.kinematic.view.Unwatched;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which off-screen simulation is known to go wrong, as they would show in a factory. */
class OffScreenTest {
    /** Ore is made in a, turned into bars in b, and used up in c. */
    private static final WorldPlan CHAIN = WorldPlan.of(
            room("a", 0, machine(1, 50, "-> 1 ore", 20)),
            room("b", 1, machine(1, 200, "1 ore -> 1 bar", 10)),
            room("c", 2, machine(1, 200, "1 bar ->", 10)));

    @ParameterizedTest
    @ValueSource(strings = {"a", "b", "c", "none"})
    void aChainRunsAtOneRateWhereverThePlayerLooks(String focus) {
        Game game = playAtEveryFidelity(CHAIN, "focus " + focus + "; run 1000");

        assertThat(game.counts())
                .containsEntry("ore", new Counts(50, 47, 0, 3, 0))
                .containsEntry("bar", new Counts(46, 44, 0, 2, 0));
    }

    @Test
    void aRoomsOutputKeepsItsBeatWhenThePlayerLeaves() {
        Game game = Game.builder(CHAIN).build();
        List<Long> deliveries = ticksOf(Happening.DELIVERED, play(game, "remove b:1; recipe c:1 1 ore ->"));

        play(game, "run 207; focus none; run 200");

        assertThat(deliveries).hasSizeGreaterThan(10);
        assertThat(IntStream.range(1, deliveries.size()).mapToLong(i -> deliveries.get(i) - deliveries.get(i - 1)))
                .containsOnly(20L);
    }

    @Test
    void aResourceFliesOnOverTheBorderOfAnAbstractRoom() {
        Game game = play(Game.builder(CHAIN).build(), "run 20; remove a:1; run 40");

        assertThat(game.rooms().level(game.room("b"))).isEqualTo(Level.ABSTRACT);
        assertThat(game.flights().body(resourcesIn(game, "b")[0], new Body()).x).isCloseTo(50, within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"run 20", "run 21", "run 25; place a wall 0 0 9 9", "run 25; place a wall 0 0 9 9; run 1"})
    void leavingRightAfterALaunchOrAnEditLosesNothing(String before) {
        Game game = playAtEveryFidelity(CHAIN, before + "; focus none; aim a:1 180 0; run 200");

        assertThat(game.counts().get("bar")).isEqualTo(new Counts(1, 1, 0, 0, 0));
    }

    @Test
    void aLifetimeRunsOnThroughEverySwitch() {
        Game game = game(room("a", 0, tuned(machine(1, 50, "-> 1 ore", 10), m -> m.withAim(0, 1))));
        List<Long> ends = ticksOf(Happening.VANISHED, game);

        play(game, "focus a; run 7; focus none; run 6;".repeat(100));

        assertThat(ends).startsWith(10L + Resource.LIFETIME_TICKS);
        assertThat(game.counts().get("ore").flying()).isEqualTo(Resource.LIFETIME_TICKS / 10);
    }

    @Test
    void resourcesNeitherSpillNorDoubleAndKeepTheirIdsWhenTheirRoomComesAndGoes() {
        Game game = play(Game.builder(CHAIN).build(), "run 45");
        Simulation simulation = game.world().getSystem(Simulation.class);
        int[] before = resourcesIn(game, "a");
        long[] stableIds = IntStream.of(before).mapToLong(simulation::stableId).toArray();
        long digest = game.digest();

        play(game, "focus none; focus a;".repeat(5));

        assertThat(resourcesIn(game, "a")).hasSize(2).isEqualTo(before);
        assertThat(IntStream.of(before).mapToLong(simulation::stableId).toArray())
                .isEqualTo(stableIds);
        assertThat(game.digest()).isEqualTo(digest);
    }

    @Test
    void flippingBetweenRoomsOnEveryTickChangesNothing() {
        Game flipped = play(Game.builder(CHAIN).build(), "focus a; run 1; focus b; run 1;".repeat(200));

        assertThat(flipped.digest())
                .isEqualTo(play(Game.builder(CHAIN).detail(Detail.REAL).build(), "run 400")
                        .digest());
    }

    @Test
    void aResourceIsNotDeliveredToWhateverTookItsMachinesId() {
        Game game = play(Game.builder(CHAIN).build(), "focus none; run 20; remove a:1; run 38");
        int removed = entity(game, "b:1");

        play(game, "remove b:1; run 1;" + "place b machine 0 0 9 9 1 ore ->;".repeat(3) + "run 200");

        assertThat(game.fixturesIn(game.room("b"))).contains(removed);
        assertThat(game.counts().get("ore")).isEqualTo(new Counts(1, 0, 1, 0, 0));
    }

    @Test
    void componentsComeAndGoWithTheLevel() {
        Game game = play(Game.builder(CHAIN).build(), "run 25");
        int machine = entity(game, "a:1");
        int resource = resourcesIn(game, "a")[0];

        assertThat(derived(game, machine))
                .containsExactly(Position.class, Collider.class, Render.class, Animation.class);
        assertThat(derived(game, resource)).containsExactly(Collider.class, Render.class);
        assertThat(game.world().getMapper(Animation.class).get(machine).progress)
                .isEqualTo(0.25);
        play(game, "fidelity physics");
        assertThat(derived(game, machine)).containsExactly(Position.class, Collider.class);
        assertThat(derived(game, resource)).containsExactly(Collider.class);
        play(game, "fidelity abstract");
        assertThat(derived(game, machine)).containsExactly(Unwatched.class);
        assertThat(derived(game, resource)).isEmpty();
    }

    @Test
    void aRewindLeavesATagInPlaceAndGivesItToAMachineThatComesBack() {
        Game game =
                play(Game.builder(CHAIN).history(true).detail(Detail.ABSTRACT).build(), "run 125");
        int machine = entity(game, "a:1");
        Unwatched tag = game.world().getMapper(Unwatched.class).get(machine);

        play(game, "rewind 100");
        assertThat(game.world().getMapper(Unwatched.class).get(machine))
                .isNotNull()
                .isSameAs(tag);
        play(game, "remove a:1; run 5; rewind 10");
        assertThat(derived(game, machine)).containsExactly(Unwatched.class);
    }

    private static List<Class<? extends Component>> derived(Game game, int entity) {
        return Stream.of(Position.class, Collider.class, Render.class, Animation.class, Unwatched.class)
                .filter(type -> game.world().getMapper(type).has(entity))
                .collect(Collectors.toList());
    }

    @Test
    void warmAbstractRoomsMakeNoPhysicsSteps() {
        Game game = play(
                Game.builder(FactoryGenerator.generate(4, 0))
                        .detail(Detail.ABSTRACT)
                        .build(),
                "run 2000");
        long warm = game.flights().counters().steps();
        List<Long> deliveries = ticksOf(Happening.DELIVERED, game);

        play(game, "run 2000");

        assertThat(deliveries).hasSizeGreaterThan(2000);
        assertThat(game.flights().counters().steps()).isEqualTo(warm);
    }

    @Test
    void anIdleMachineHasNoStateThatChanges() {
        Game game = Game.builder(WorldPlan.of(room("a", 0, machine(1, 50, "1 ore -> 1 bar", 5))))
                .detail(Detail.ABSTRACT)
                .history(true)
                .build();

        play(game, "run 500");

        assertThat(game.timeline().diff(0, 500)).isNotEmpty().allMatch(difference -> difference.stableId() == 0);
        assertThat(game.flights().counters().steps()).isZero();
    }

    @Test
    void aRoomWithCollisionsKeepsItsPhysics() {
        Game game = Game.builder(WorldPlan.of(new RoomPlan("a", new Box(0, 0, 9, 9), 0, true, List.of())))
                .detail(Detail.ABSTRACT)
                .build();

        assertThat(game.rooms().level(game.room("a"))).isEqualTo(Level.PHYSICS);
    }
}
