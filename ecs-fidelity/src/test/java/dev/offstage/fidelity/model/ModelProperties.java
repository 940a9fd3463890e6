package dev.offstage.fidelity.model;

import dev.offstage.fidelity.model.Sequences.Call;
import dev.offstage.fidelity.model.Session.Keeping;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class ModelProperties {
    @Provide
    Arbitrary<List<Call>> sequences() {
        Arbitrary<Integer> seeds =
                Arbitraries.integers().between(0, 999).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(Arbitraries.of(Sequences.CHOICES), seeds)
                .as(Call::new)
                .list()
                .ofMaxSize(Sequences.LENGTH + 20)
                .withSizeDistribution((tries, min, max, centre) -> random -> max);
    }

    /** Each operation has to have an effect in half of the sequences, and each before each other in a tenth. */
    @Property(tries = 120, seed = "28", edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void theWorldAgreesWithItsTwin(@ForAll Keeping keeping, @ForAll("sequences") List<Call> calls) {
        List<Operation> happened = Sequences.run(keeping, calls, session -> {});

        for (Operation first : Operation.values()) {
            requireCommon(first.name(), happened.contains(first), 30);
            for (Operation second : Operation.values()) {
                boolean inOrder = happened.contains(first) && happened.indexOf(first) < happened.lastIndexOf(second);
                requireCommon(first + " and later " + second, inOrder, 5);
            }
        }
        Arrays.stream(Keeping.values()).forEach(kind -> requireCommon(kind.name(), kind == keeping, 15));
    }

    private static void requireCommon(String label, boolean happened, int percent) {
        Statistics.label(label)
                .collect(happened)
                .coverage(coverage -> coverage.check(true).percentage(share -> share >= percent));
    }
}
