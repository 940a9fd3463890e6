package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;

@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class EquivalenceProperties {
    @Provide
    Arbitrary<WorldPlan> factories() {
        return Factories.factories();
    }

    @Provide
    Arbitrary<List<Move>> moves() {
        return Factories.moves();
    }

    @Property(tries = 120, seed = "1")
    @StatisticsReport(onFailureOnly = true)
    void anyFactoryUnderAnyPlayEqualsItsAllRealTwin(
            @ForAll("factories") WorldPlan plan, @ForAll("moves") List<Move> moves) {
        RandomPlayer player = Factories.played(plan, moves);
        player.play(new Command.Run(100));
        player.lookAway();
        Coverage coverage = new Coverage();

        assertThat(new Verifier(() -> Game.builder(plan).unlimitedHistory(), coverage::play).check(player.script()))
                .isEmpty();
        coverage.collect();
    }
}
