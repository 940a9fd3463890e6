package dev.offstage.fidelity.equivalence;

import com.artemis.World;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class PinballTest {
    private static final List<String> EVENTS = List.of(
            "delivery",
            "refusal",
            "CROSSED",
            "PORTAL",
            "RESTED",
            "DESTROYED",
            "LOST",
            "EXPIRED",
            "collision",
            "memo hit",
            "edit in mid-flight",
            "switch in mid-flight");

    @Property(seed = "11", tries = 80, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void abstractEqualsReal(@ForAll @IntRange(max = 1_000_000) int seed, @ForAll("play") List<Action> script) {
        World[] last = new World[1];
        Equivalence.builder(() -> last[0] = Pinball.build(seed))
                .seed(seed)
                .switchEvery(seed % 2 == 0 ? 3 : 100)
                .invariant(world -> world.getSystem(Pinball.class).checkDerivedState())
                .build()
                .verify(script);

        Set<String> seen = last[0].getSystem(Pinball.class).seen;
        if (last[0].getSystem(Flights.class).counters().hits() > 0) {
            seen.add("memo hit");
        }
        for (String event : EVENTS) {
            Statistics.label(event)
                    .collect(seen.contains(event))
                    .coverage(coverage -> coverage.check(true).percentage(share -> share > 20));
        }
    }

    @Provide
    Arbitrary<List<Action>> play() {
        return Scripts.mixing(Pinball.actions());
    }
}
