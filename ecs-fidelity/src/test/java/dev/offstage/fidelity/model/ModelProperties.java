package dev.offstage.fidelity.model;

import dev.offstage.fidelity.model.Sequences.Call;
import dev.offstage.fidelity.model.Session.Keeping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsCoverage;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

class ModelProperties {
    private static final int TRIES = 48;

    @Provide
    Arbitrary<List<Call>> sequences() {
        Arbitrary<Integer> seeds =
                Arbitraries.integers().between(0, 999).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(Arbitraries.of(Sequences.CHOICES), seeds)
                .as(Call::new)
                .list()
                .ofMaxSize(Sequences.LENGTH)
                .withSizeDistribution((tries, min, max, centre) -> random -> max);
    }

    /** Each operation has to have an effect in a quarter of the sequences, and each before each other in some. */
    @Property(tries = TRIES, seed = "28", edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(StatisticsReportMode.OFF)
    void theWorldAgreesWithItsTwin(@ForAll Keeping keeping, @ForAll("sequences") List<Call> calls) {
        List<Trap> traps = new ArrayList<>();
        List<Operation> happened = Sequences.run(keeping, calls, session -> traps.add(session.game.probe.trap));

        for (Operation first : Set.copyOf(happened)) {
            Statistics.collect(first);
            Set.copyOf(happened.subList(happened.indexOf(first) + 1, happened.size()))
                    .forEach(second -> Statistics.label("pairs").collect(first, second));
        }
        Statistics.label("history").collect(keeping).coverage(ModelProperties::eachKeepingIsCommon);
        traps.get(0).sprung.forEach(Statistics.label("callbacks")::collect);
        Statistics.label("callbacks").coverage(ModelProperties::eachCallbackHasThrown);
        Statistics.coverage(ModelProperties::eachOperationIsCommon);
        Statistics.label("pairs").coverage(ModelProperties::eachPairIsCommon);
    }

    private static void eachKeepingIsCommon(StatisticsCoverage coverage) {
        Arrays.stream(Keeping.values()).forEach(it -> coverage.check(it).count(count -> count >= TRIES / 12));
    }

    private static void eachCallbackHasThrown(StatisticsCoverage coverage) {
        Arrays.stream(Trap.Site.values()).forEach(it -> coverage.check(it).count(count -> count >= 3));
    }

    private static void eachOperationIsCommon(StatisticsCoverage coverage) {
        Arrays.stream(Operation.values()).forEach(it -> coverage.check(it).count(count -> count >= TRIES / 4));
    }

    private static void eachPairIsCommon(StatisticsCoverage coverage) {
        for (Operation first : Operation.values()) {
            for (Operation second : Operation.values()) {
                coverage.check(first, second).count(count -> count >= TRIES / 20);
            }
        }
    }
}
