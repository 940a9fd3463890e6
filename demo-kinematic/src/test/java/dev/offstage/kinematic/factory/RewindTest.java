package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.entity;
import static dev.offstage.kinematic.factory.Scene.machine;
import static dev.offstage.kinematic.factory.Scene.play;
import static dev.offstage.kinematic.factory.Scene.playAtEveryFidelity;
import static dev.offstage.kinematic.factory.Scene.resourcesIn;
import static dev.offstage.kinematic.factory.Scene.room;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.fidelity.Level;
import dev.offstage.history.check.Audit;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.view.Animation;
import dev.offstage.kinematic.view.Render;
import org.junit.jupiter.api.Test;

class RewindTest {
    private static final WorldPlan PLAN =
            WorldPlan.of(room("a", 0, machine(1, 50, "-> 1 ore", 20), machine(2, 300, "3 ore -> 1 bar", 10)));

    private final Game game = Game.builder(PLAN).history(true).checkMarks(true).build();

    @Test
    void anotherEditInThePastEqualsARunThatMadeOnlyThatEdit() {
        WorldPlan works = TiledWorld.builtIn().plan();
        String edit = "place foundry mirror 200 300 300 340; run 300";

        Game rewound = playAtEveryFidelity(
                works,
                "run 400; place foundry wall 200 300 300 340; remove quarry:crusher; run 200; rewind 210;" + edit);
        Game straight = play(Game.builder(works).build(), "run 390;" + edit);

        assertThat(rewound.digest()).isEqualTo(straight.digest());
        assertThat(rewound.counts()).isEqualTo(straight.counts());
    }

    @Test
    void aRemovedMachineComesBackWithItsIdItsStockAndItsLooks() {
        int machine = entity(play(game, "run 70"), "a:2");
        Counts ore = game.counts().get("ore");

        play(game, "run 1; remove a:2; run 100; rewind 101");

        assertThat(entity(game, "a:2")).isEqualTo(machine);
        assertThat(game.counts().get("ore"))
                .isEqualTo(ore)
                .extracting(Counts::stored)
                .isEqualTo(2L);
        assertThat(game.world().getMapper(Animation.class).get(machine).progress)
                .isEqualTo(2 / 3.0);
        assertThat(game.world().getMapper(Animation.class).get(entity(game, "a:1")).progress)
                .isEqualTo(0.5);
        assertThat(game.world().getMapper(Render.class).get(resourcesIn(game, "a")[0]).label)
                .isEqualTo("ore");
    }

    @Test
    void aResourceThatARecipeIntroducedIsForgottenWithIt() {
        play(game, "run 5; recipe a:1 -> 1 gold; run 50; rewind 51; recipe a:1 -> 1 tin; run 50");

        assertThat(game.counts()).containsOnlyKeys("bar", "ore", "tin");
        assertThat(game.counts().get("tin").produced()).isEqualTo(2);
    }

    @Test
    void aRoomThatComesBackIsInFocusAgain() {
        play(game, "run 30").reload(WorldPlan.of(room("b", 0)));

        play(game, "run 5; rewind 10");

        assertThat(game.rooms().level(game.room("a"))).isEqualTo(Level.REAL);
    }

    @Test
    void tenMinutesCanBeRewoundAndMoreIsRefusedWithTheRange() {
        Game plain = Game.builder(PLAN).history(true).build();
        long past = play(plain, "run 5000").digest();
        long present = play(plain, "run 36000").digest();

        assertThatThrownBy(() -> play(plain, "rewind 41000"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("history holds ticks ", " to 41000");
        assertThat(plain.digest()).isEqualTo(present);
        assertThat(play(plain, "rewind 36000").digest()).isEqualTo(past);
    }

    @Test
    void theAuditFindsNoStateThatHistoryOrSavesWouldMiss() {
        Game works = Game.builder(TiledWorld.builtIn().plan()).history(true).build();
        Audit audit = Audit.start(works.world(), SaveFiles.SAVES);

        play(
                works,
                "run 700; aim quarry:crusher -50 640; recipe foundry:press 1 ingot -> 1 nail; remove updraft:lift; run 50");

        assertThat(audit.problems()).isEmpty();
    }

    @Test
    void theVeryStartCanBeReached() {
        long start = game.digest();

        assertThat(play(game, "run 100; rewind 60; rewind 40").digest()).isEqualTo(start);
    }
}
