package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.barrier;
import static dev.offstage.kinematic.factory.Scene.entity;
import static dev.offstage.kinematic.factory.Scene.game;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.playAtEveryFidelity;
import static dev.offstage.kinematic.factory.Scene.room;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.kinematic.component.Door;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Settings;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildingTest {
    private static final ObjectPlan DRILL = machine(1, 50, "-> 1 ore", 20);
    private static final ObjectPlan SINK = machine(2, 300, "1 ore ->", 1);
    private static final RoomPlan FAR = room("b", 5, machine(1, 300, "1 ore ->", 1));
    private static final WorldPlan PLAN = WorldPlan.of(room("a", 0, DRILL, SINK), FAR);

    private static Counts ore(String script) {
        return playAtEveryFidelity(PLAN, script).counts().get("ore");
    }

    @Test
    void whatIsBuiltWorksAsIfItHadBeenDrawn() {
        ObjectPlan fan = new ObjectPlan(3, Shape.rectangle(100, 0, 60, 400), new Part.Fan(2000, -90, 40, 20));
        ObjectPlan portal =
                new ObjectPlan(4, Shape.rectangle(200, 190, 10, 20), new Part.Portal(new ObjectId("b", 2), 0));
        ObjectPlan exit = new ObjectPlan(2, Shape.square(250, 200, 16), new Part.Marker());
        Game drawn = game(
                room("a", 0, DRILL, SINK, fan, portal),
                room("b", 5, FAR.objects().get(0), exit));

        Counts built = ore("place a fan 100 0 160 400; set a:-1 force 2000; set a:-1 period 40;"
                + "place a portal 200 190 210 210 b 250 200; run 400");

        assertThat(built).isEqualTo(play(drawn, "run 400").counts().get("ore"));
        assertThat(built.consumed()).isPositive();
        assertThat(built.lost()).isPositive();
    }

    @Test
    void aPortalFollowsAnExitThatMovesAndATargetThatChanges() {
        String portal = "remove a:2; place a portal 200 0 210 400 b 100 50;";

        assertThat(ore(portal + "run 200").consumed()).isZero();
        assertThat(ore(portal + "move b:-1 100 200; run 200").consumed()).isEqualTo(8);
        assertThat(ore(portal
                                + "place b wall 0 0 1 1; set a:-1 target b:-2; move b:-2 390 9; move b:-1 100 200; run 200")
                        .consumed())
                .isZero();
    }

    @Test
    void aDoorFollowsTheOpenerThatItHasNow() {
        Game game = play(game(room("a", 0, DRILL, SINK), FAR), "place a door 200 0 200 400 1");
        Door door = game.world().getMapper(Door.class).get(entity(game, "a:-1"));
        assertThat(door.open).isTrue();

        play(game, "set a:-1 opener b:1; recipe a:1 1 x ->; recipe a:1 -> 1 ore; run 100");
        assertThat(door.open).isFalse();

        play(game, "recipe b:1 -> 1 coal");
        assertThat(door.open).isTrue();
        play(game, "set a:-1 opener none");
        assertThat(door.open).isFalse();
    }

    @Test
    void aMachineShootsFromWhereItWasMovedAndAWallTurnsAboutItsCentre() {
        String wall = "place a wall 150 230 250 230;";

        assertThat(ore("move a:1 50 100; run 200").consumed()).isZero();
        assertThat(ore("move a:1 50 100; move a:2 300 100; run 200").consumed()).isEqualTo(8);
        assertThat(ore(wall + "run 200").consumed()).isEqualTo(8);
        assertThat(ore(wall + "turn a:-1 90; run 200").consumed()).isZero();
    }

    @Test
    void settingAnAngleOrARecipeIsAimingOrGivingOne() {
        assertThat(playAtEveryFidelity(PLAN, "set a:1 angle 5; set a:1 speed 90; set a:2 recipe 2 ore ->")
                        .digest())
                .isEqualTo(playAtEveryFidelity(PLAN, "aim a:1 5 90; recipe a:2 2 ore ->")
                        .digest());
    }

    @Test
    void anEditedMapKeepsWhatThePlayerAlteredAndChangesTheRest() {
        Game game = play(game(room("a", 0, DRILL, SINK)), "move a:1 60 70; set a:1 gap 2; set a:2 ticks 9");
        assertThat(game.reload(game.plan())).isEmpty();

        game.reload(WorldPlan.of(room("a", 0, machine(1, 99, "-> 1 ore", 33), machine(2, 340, "1 ore ->", 5))));

        ObjectPlan drill = game.planOf(entity(game, "a:1"));
        ObjectPlan sink = game.planOf(entity(game, "a:2"));
        assertThat(drill.shape().centre()).isEqualTo(new Point(60, 70));
        assertThat(Settings.of(drill.part())).containsEntry("gap", "2").containsEntry("ticks", "33");
        assertThat(sink).isEqualTo(machine(2, 340, "1 ore ->", 9));
        assertThat(game.reload(game.plan())).isEmpty();
    }

    @Test
    void aRoomWithAColonInItsNameCanBeAddressed() {
        Game game = play(game(room("level:2", 0, DRILL)), "remove level:2:1");

        assertThat(game.fixturesIn(game.room("level:2"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set a:1 tick 3                  | no property "tick"; it has recipe, ticks,
            set a:3 ticks 3                 | a wall has no property
            set a:1 ticks 0                 | ticks must be from 1
            set a:4 on 5                    | give it a period first
            place a door 0 0 1 1 a:3        | is a wall, not a machine
            place a portal 0 0 1 1 c 1 1    | no room "c"
            move a:3 -1e8 0                 | x must be from
            """)
    void aRefusedEditChangesNothing(String line, String cause) {
        Game game = game(room("a", 0, DRILL, barrier(3, 200, new Part.Wall()), barrier(4, 99, Part.Fan.usual())));
        long before = game.digest();

        assertThatThrownBy(() -> play(game, line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThat(game.digest()).isEqualTo(before);
    }
}
