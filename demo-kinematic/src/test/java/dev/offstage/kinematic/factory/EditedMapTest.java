package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.barrier;
import static dev.offstage.kinematic.factory.Scene.entity;
import static dev.offstage.kinematic.factory.Scene.game;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.resourcesIn;
import static dev.offstage.kinematic.factory.Scene.room;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.component.Site;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.view.Position;
import dev.offstage.kinematic.view.Render;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditedMapTest {
    private static final ObjectPlan DRILL = machine(1, 50, "-> 1 ore", 20);
    private static final ObjectPlan STORE = machine(2, 300, "9 ore ->", 10);
    private static final ObjectPlan WALL = barrier(3, 380, new Part.Wall());

    private final Game game = play(game(room("a", 0, DRILL, STORE, WALL)), "run 110");

    @Test
    void unchangedMapsChangeNothing() {
        long before =
                play(game, "aim a:1 3 500; remove a:3; place a mirror 0 0 9 9").digest();

        assertThat(game.reload(game.plan())).isEmpty();
        assertThat(game.digest()).isEqualTo(before);
    }

    @Test
    void aMovedMachineKeepsItsStockAndFlightsCarryOn() {
        int[] flying = resourcesIn(game, "a");
        Body before = game.flights().body(flying[0], new Body());

        List<String> changes = game.reload(WorldPlan.of(room("a", 0, DRILL, machine(2, 340, "9 ore ->", 10), WALL)));

        assertThat(changes).containsExactly("machine a:2 has changed");
        assertThat(game.flights().body(flying[0], new Body()).sameAs(before)).isTrue();
        assertThat(game.world().getMapper(Position.class).get(entity(game, "a:2")).x)
                .isEqualTo(340);
        assertThat(play(game, "run 15").counts().get("ore")).isEqualTo(new Counts(6, 0, 0, 2, 4));
        assertThat(play(game, "run 3").counts().get("ore").stored()).isEqualTo(5);
    }

    @Test
    void aNewObjectAppearsAndADeletedOneGoesWithItsStock() {
        List<String> changes = game.reload(WorldPlan.of(room("a", 0, DRILL, WALL, machine(4, 250, "1 ore ->", 1))));

        assertThat(changes).containsExactly("machine a:2 is gone", "machine a:4 is new");
        assertThat(play(game, "run 9").counts().get("ore")).isEqualTo(new Counts(5, 1, 4, 0, 0));
    }

    @Test
    void whatThePlayerBuiltAimedOrRemovedStays() {
        play(game, "aim a:1 -10 500; remove a:3; place a mirror 0 0 9 9");

        game.reload(
                WorldPlan.of(room("a", 0, machine(1, 60, "-> 1 coal", 33), STORE, barrier(3, 100, new Part.Wall()))));

        assertThat(game.planOf(entity(game, "a:1")).part())
                .isEqualTo(Part.Machine.of("-> 1 coal").withTicks(33).withAim(-10, 500));
        assertThat(IntStream.of(game.fixturesIn(game.room("a")))
                        .map(entity -> game.idOf(entity).id()))
                .containsExactly(1, 2, -1);
    }

    @Test
    void anObjectThatChangesClassIsReplaced() {
        game.reload(WorldPlan.of(room("a", 0, DRILL, STORE.with(new Part.Mirror(1)), WALL)));

        assertThat(game.world().getMapper(Machine.class).has(entity(game, "a:2")))
                .isFalse();
        assertThat(game.counts().get("ore")).isEqualTo(new Counts(5, 0, 4, 1, 0));
    }

    @Test
    void roomsCanComeAndGo() {
        game.reload(WorldPlan.of(room("b", 0, machine(1, 50, "-> 1 coal", 20))));

        assertThat(game.counts().get("ore")).isEqualTo(new Counts(5, 0, 5, 0, 0));
        assertThat(play(game, "run 20").counts().get("coal").flying()).isEqualTo(1);
    }

    @Test
    void aRoomWithoutAMapStaysForAsLongAsThePlayersWorkIsInIt() {
        RoomPlan other = room("b", 5, machine(1, 50, "-> 1 coal", 20));
        play(game, "place a mirror 0 0 9 9");

        assertThat(game.reload(WorldPlan.of(other))).anyMatch(note -> note.contains("has no map, and stays"));
        assertThat(game.fixturesIn(game.room("a"))).hasSize(4);
        assertThat(game.differsFromMap(game.room("a"))).isFalse();
        assertThat(play(game, "run 18").counts().get("ore").stored()).isEqualTo(5);

        play(game, "remove a:-1").reload(WorldPlan.of(other));
        assertThat(game.rooms().find("a")).isNegative();
    }

    @Test
    void aSaveKeepsWhatThePlayerBuiltOrChangedInRoomsWhoseMapsWereDeleted(@TempDir Path folder) {
        RoomPlan first = room("a", 0, DRILL);
        Game played = game(first, room("built", 1), room("aimed", 2, DRILL), room("bare", 3, DRILL));
        play(played, "place built mirror 0 0 9 9; aim aimed:1 -10 500").apply(new Command.Save(folder.resolve("s")));
        Game later = game(first);

        assertThat(later.load(folder.resolve("s")))
                .containsExactly(
                        "room \"built\" has no map, and stays until you remove what you built or changed in it",
                        "room \"aimed\" has no map, and stays until you remove what you built or changed in it",
                        "room \"bare\" is gone, with everything in it");
        for (String object : List.of("built:-1", "aimed:1")) {
            assertThat(later.planOf(entity(later, object))).isEqualTo(played.planOf(entity(played, object)));
        }
    }

    @Test
    void thePlayersWorkFollowsARenamedMapThroughRewindsAndReplays(@TempDir Path folder) {
        RoomPlan far = room("far", 5, machine(1, 50, "-> 1 coal", 20));
        Game played = Game.builder(WorldPlan.of(room("a", 0, DRILL, STORE, WALL), far))
                .unlimitedHistory()
                .checkMarks(true)
                .build();
        play(played, "remove a:3; move a:2 310 200; place a machine 180 40 220 80 1 coal ->");
        play(played, "place far portal 100 180 120 220 a 100 60; place far door 0 0 9 9 a:1; run 110");
        long before = played.digest();
        Counts ore = played.counts().get("ore");
        WorldPlan renamed = WorldPlan.of(room("b", 0, DRILL, STORE, WALL), far);

        assertThat(play(played, "run 1").reload(renamed)).containsExactly("room \"a\" is now \"b\"");

        assertThat(IntStream.of(played.rooms().all()).mapToObj(played.rooms()::name))
                .containsExactly("far", "b");
        assertThat(played.focus()).isEqualTo("b");
        assertThat(played.planOf(entity(played, "b:2")).shape().centre().x()).isEqualTo(310);
        assertThat(played.planOf(entity(played, "far:-2")).part()).isEqualTo(new Part.Door(new ObjectId("b", 1)));
        assertThat(played.counts().get("ore").stored()).isEqualTo(ore.stored()).isPositive();
        long coal = played.counts().get("coal").consumed();
        play(played, "place b wall 0 0 9 9; run 100");
        assertThat(IntStream.of(played.fixturesIn(played.room("b")))
                        .map(it -> played.idOf(it).id()))
                .containsExactly(1, 2, -1, -2, -3);
        assertThat(played.counts().get("coal").consumed()).isGreaterThan(coal);
        assertThat(played.counts().values()).allMatch(Counts::balance);
        assertThat(played.reload(renamed)).isEmpty();

        played.writeReplay(folder.resolve("r"));
        Screening replay = new Screening(folder.resolve("r"), options -> options);
        replay.playTo(Long.MAX_VALUE, ticks -> {});
        assertThat(replay.game().digest()).isEqualTo(played.digest());
        assertThat(play(played, "rewind 101").digest()).isEqualTo(before);
    }

    @Test
    void aWatchedPortalShowsTheNewNameOfItsTargetsRoom() {
        Game played = game(room("here", 0), room("a", 1, DRILL));
        play(played, "place here portal 0 0 9 9 a 100 60");

        played.reload(WorldPlan.of(room("here", 0), room("b", 1, DRILL)));

        assertThat(played.world().getMapper(Render.class).get(entity(played, "here:-1")).part)
                .isEqualTo(new Part.Portal(new ObjectId("b", -1), 0));
    }

    @Test
    void aSaveFollowsItsOnlyMapWhenThatWasRenamedMovedAndEdited(@TempDir Path folder) {
        play(game, "aim a:1 -10 500").apply(new Command.Save(folder.resolve("s")));
        Game later = game(room("b", 3, DRILL, STORE));

        assertThat(later.load(folder.resolve("s")))
                .containsExactly("room \"a\" is now \"b\"", "room \"b\" has changed", "wall b:3 is gone");
        assertThat(later.isEdited(entity(later, "b:1"))).isTrue();
    }

    @Test
    void aRoomWithoutAMapMakesWayForAnotherMapAndReturnsWithItsOwn() {
        WorldPlan own = play(game, "place a mirror 0 0 9 9").plan();
        WorldPlan other = WorldPlan.of(room("b", 0, machine(1, 90, "-> 1 coal", 20)));
        DoubleSupplier left = () -> game.world()
                .getMapper(Site.class)
                .get(game.room("a"))
                .drawn
                .bounds()
                .x();

        assertThat(game.reload(other)).anyMatch(note -> note.contains("has moved to the right of the world"));
        assertThat(left.getAsDouble()).isEqualTo(464);
        game.reload(other);
        assertThat(left.getAsDouble()).isEqualTo(464);
        game.reload(own);
        assertThat(left.getAsDouble()).isZero();
        assertThat(game.fixturesIn(game.room("a"))).hasSize(4);
    }

    @Test
    void editingAMapLeavesALoadedGameOfAnotherWorldAlone(@TempDir Path folder) {
        game.apply(new Command.Save(folder.resolve("a.sav")));
        Game other = game(room("b", 0, machine(1, 50, "-> 1 coal", 20)));
        other.load(folder.resolve("a.sav"));

        other.reload(WorldPlan.of(room("b", 0, machine(1, 60, "-> 1 coal", 20))));

        assertThat(other.digest()).isEqualTo(game.digest());
    }

    @Test
    void aSaveOfAnotherWorldLoadsWholeAndTheMapsStillCountForTheirOwn(@TempDir Path folder) {
        Game other = game(room("b", 0, machine(1, 50, "-> 1 coal", 20)));
        other.apply(new Command.Save(folder.resolve("b.sav")));
        other.reload(WorldPlan.of(room("b", 0, machine(1, 60, "-> 1 coal", 20))));
        game.apply(new Command.Save(folder.resolve("a.sav")));

        assertThat(other.load(folder.resolve("a.sav")))
                .singleElement()
                .asString()
                .contains("another world");
        assertThat(other.focus()).isEqualTo("a");
        assertThat(play(other, "run 50").digest())
                .isEqualTo(play(game, "run 50").digest());
        assertThat(other.load(folder.resolve("b.sav"))).containsExactly("machine b:1 has changed");
    }

    @Test
    void aPortalFollowsItsTargetInAnotherRoom() {
        RoomPlan source = room("a", 0, DRILL, barrier(3, 200, new Part.Portal(new ObjectId("b", 1), 0)));
        IntFunction<RoomPlan> exitAt =
                x -> room("b", 5, barrier(1, x, new Part.Marker()), machine(2, 200, "1 ore ->", 1));
        game.reload(WorldPlan.of(source, exitAt.apply(300)));
        assertThat(play(game, "run 100").counts().get("ore").consumed()).isZero();

        game.reload(WorldPlan.of(source, exitAt.apply(100)));

        assertThat(play(game, "run 100").counts().get("ore").consumed()).isPositive();
    }
}
