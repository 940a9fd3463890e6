package dev.offstage.kinematic.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.util.List;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;

@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class EquivalenceProperties {
    private static final WorldPlan BUILT_IN = TiledWorld.builtIn().plan();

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
        Coverage coverage = new Coverage();

        verify(plan, Factories.played(plan, moves), coverage::play);

        coverage.collect();
    }

    @Provide
    Arbitrary<List<Move>> fewMoves() {
        return Factories.moves(40);
    }

    @Property(tries = 20, seed = "9")
    void soDoesTheBuiltInOne(@ForAll("fewMoves") List<Move> moves) {
        RandomPlayer player = new RandomPlayer(BUILT_IN);
        player.play(new Command.Run(60));
        moves.forEach(move -> Factories.make(player, move));

        verify(BUILT_IN, player, Detours::apply);
    }

    private static void verify(WorldPlan plan, RandomPlayer player, BiConsumer<Game, Command> playing) {
        player.play(new Command.Run(60));
        player.lookAway();

        assertThat(new Verifier(() -> Game.builder(plan).unlimitedHistory(), playing).check(player.script()))
                .isEmpty();
    }
}
