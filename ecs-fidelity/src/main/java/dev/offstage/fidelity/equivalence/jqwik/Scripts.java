package dev.offstage.fidelity.equivalence.jqwik;

import static java.util.stream.Collectors.toList;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.equivalence.Action;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/**
 * Generates scripts for {@link dev.offstage.fidelity.equivalence.Equivalence}. They shrink towards fewer actions, shorter
 * runs and abstract rooms. jqwik is an optional dependency: add it to your tests yourself.
 */
public final class Scripts {
    private static final int ROOM_INDEXES = 64;

    private Scripts() {}

    /** Scripts of runs, level switches and emptied memos. */
    public static Arbitrary<List<Action>> levelSchedules() {
        return scripts(switches());
    }

    /** Level schedules in which half the actions between runs are the game's own. */
    public static Arbitrary<List<Action>> mixing(Arbitrary<Action> gameActions) {
        return scripts(Arbitraries.oneOf(List.of(gameActions, switches())));
    }

    /** Single actions that pin a room or empty the memo, for a generator of your own. */
    public static Arbitrary<Action> switches() {
        Arbitrary<Integer> rooms = Arbitraries.integers().between(0, ROOM_INDEXES - 1);
        Arbitrary<Action> pins =
                Combinators.combine(rooms, Arbitraries.of(Level.class)).as(Action::pin);
        return Arbitraries.frequencyOf(List.of(Tuple.of(7, pins), Tuple.of(1, Arbitraries.just(Action.clearMemo()))));
    }

    /** Single runs: as often of a tick or two, where most faults hide, as long enough for flights to land. */
    public static Arbitrary<Action> runs() {
        Arbitrary<Integer> brief = Arbitraries.integers().between(1, 3);
        Arbitrary<Integer> full = Arbitraries.integers().between(1, 200).withDistribution(RandomDistribution.uniform());
        return Arbitraries.oneOf(List.of(brief, full)).map(Action::run);
    }

    /** Single {@link Action#sleep sleeps} of up to that many ticks, to mix among the game's own actions. */
    public static Arbitrary<Action> sleeps(int maxTicks) {
        return Arbitraries.integers()
                .between(1, maxTicks)
                .withDistribution(RandomDistribution.uniform())
                .map(Action::sleep);
    }

    /** Each ends with a run, so that the last action has time to go wrong. */
    private static Arbitrary<List<Action>> scripts(Arbitrary<Action> betweenRuns) {
        Arbitrary<List<Action>> body = Arbitraries.frequencyOf(List.of(Tuple.of(2, runs()), Tuple.of(3, betweenRuns)))
                .list()
                .ofMaxSize(80)
                .withSizeDistribution(RandomDistribution.uniform());
        return Combinators.combine(body, Arbitraries.integers().between(1, 300))
                .as((actions, ticks) -> Stream.concat(actions.stream(), Stream.of(Action.run(ticks)))
                        .collect(toList()));
    }
}
