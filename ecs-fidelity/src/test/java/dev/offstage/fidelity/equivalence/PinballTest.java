package dev.offstage.fidelity.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import java.util.ArrayList;
import java.util.HashSet;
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
            "light SENSOR",
            "light CROSSED",
            "light PORTAL",
            "light RESTED",
            "light DESTROYED",
            "light LOST",
            "light EXPIRED",
            "conversion",
            "collision",
            "mixed collision",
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

    /** The twins above could share a fault of light flights or of launchers. This compares with a game that has neither. */
    @Property(seed = "12", tries = 40, edgeCases = EdgeCasesMode.NONE)
    void lightFlightsAndLaunchersChangeNothingThatTheGameNotices(
            @ForAll @IntRange(max = 1_000_000) int seed, @ForAll("play") List<Action> script) {
        Set<List<Long>> endings = new HashSet<>();
        List<Action> whole = new ArrayList<>(script);
        whole.add(Action.run(200));
        whole.add(Action.of(
                "look", world -> endings.add(world.getSystem(Pinball.class).traces())));
        for (boolean plain : new boolean[] {true, false}) {
            Equivalence.builder(() -> {
                        World world = Pinball.build(seed);
                        world.getSystem(Pinball.class).plain = plain;
                        return world;
                    })
                    .switchEvery(200)
                    .build()
                    .verify(whole);
        }

        assertThat(endings).hasSize(1);
    }

    @Provide
    Arbitrary<List<Action>> play() {
        return Scripts.mixing(Pinball.actions());
    }
}
