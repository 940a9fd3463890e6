package dev.offstage.kinematic.factory;

import static dev.offstage.kinematic.factory.Scene.playAtEveryFidelity;
import static dev.offstage.kinematic.factory.Scene.room;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.survey.Landing;
import dev.offstage.kinematic.survey.Survey;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeFactoryTest {
    private static final WorldPlan BUILT_IN = TiledWorld.builtIn().plan();

    @Test
    void theBuiltInFactoryUsesEveryClassAndNeedsNoWarning() {
        assertThat(BUILT_IN.rooms().stream()
                        .flatMap(room -> room.objects().stream())
                        .map(object -> object.part().className()))
                .contains("machine", "wall", "mirror", "fan", "portal", "door");
        assertThat(TiledWorld.builtIn().warnings()).isEmpty();
    }

    @Test
    void theBuiltInFactoryMakesClocksAndLosesNoneOfTheirParts() {
        Map<String, Counts> counts = playAtEveryFidelity(BUILT_IN, "run 3600").counts();

        assertThat(counts.get("clock").consumed()).isGreaterThan(40);
        for (String part :
                List.of("rock", "ore", "coal", "ingot", "plate", "gear", "glass", "blank", "lens", "clock")) {
            assertThat(counts.get(part).lost()).as(part).isZero();
        }
    }

    @Test
    void editsAndSwitchesInMidFlightGiveOneResultAtEveryFidelity() {
        playAtEveryFidelity(BUILT_IN, """
                run 500; focus quarry; place foundry mirror 300 100 380 180; run 37; aim quarry:crusher -50 640
                focus updraft; run 1; remove updraft:lift; focus none; run 200; recipe foundry:press 2 ingot -> 3 plate
                flick prism 500 200 10 300; remove foundry:-1; focus tumbler; run 400; remove updraft:lathe; run 300
                """);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aGeneratedFactoryKeepsEveryMachineBusyAndLosesNothing(int rooms) {
        WorldPlan plan = FactoryGenerator.generate(rooms, rooms);

        Map<String, Counts> counts =
                playAtEveryFidelity(plan, "run 700; focus none; run 800").counts();

        assertThat(plan.rooms()).allMatch(room -> room.objects().size() == 40);
        assertThat(counts.values()).hasSize(16).allMatch(count -> count.lost() == 0 && count.consumed() > 5L * rooms);
    }

    @Test
    void everyShotOfALargeGeneratedFactoryLands() {
        Survey survey = Survey.of(FactoryGenerator.generate(300, 9));

        assertThat(survey.unfed()).isEmpty();
        assertThat(survey.landings()).hasSize(300 * 16).allMatch(landing -> landing.fate() == Landing.Fate.DELIVERED);
    }
}
