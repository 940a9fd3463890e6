package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RandomPlayerTest {
    private static final WorldPlan PLAN = WorldPlan.of(new RoomPlan(
            "a",
            new Box(0, 0, 400, 400),
            0,
            false,
            List.of(new ObjectPlan(1, Shape.square(50, 200, 32), Part.Machine.of("-> 1 ore")))));

    /** The checker overrides the fidelity setting, so scripts pin rooms instead. */
    @Test
    void scriptsMakeEveryKindOfCommandButTheFidelitySetting() {
        Script script = RandomPlayer.script(PLAN, 1, 5000);

        assertThat(script.commands().stream().<Class<?>>map(Command::getClass).distinct())
                .containsExactlyInAnyOrderElementsOf(kinds(Command.class)
                        .filter(kind -> kind != Command.SetDetail.class)
                        .toList());
    }

    @Test
    void theSavesOfAScriptAreNotWrittenWhereItNamesThem() {
        Script script = Script.parse("script", "focus none\nrun 70\nsave verify.sav\nrun 9\nload verify.sav\nrun 9");

        assertThat(new Verifier(() -> Game.builder(PLAN)).check(script)).isEmpty();
        assertThat(SaveSlots.NAME).doesNotExist();
    }

    private static Stream<Class<?>> kinds(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(RandomPlayerTest::kinds)
                : Stream.of(type);
    }
}
