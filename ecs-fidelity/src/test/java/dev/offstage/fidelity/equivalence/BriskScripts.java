package dev.offstage.fidelity.equivalence;

import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;

/** Scripts in which three long runs in four are kept short, since faults show soon after the actions between the runs. */
public final class BriskScripts {
    private static final Action LAST_RUN = Action.run(30);

    private BriskScripts() {}

    /** As {@link Scripts#mixing}. */
    public static Arbitrary<List<Action>> mixing(Arbitrary<Action> gameActions) {
        return Scripts.mixing(gameActions)
                .map(script -> Stream.concat(script.stream().map(BriskScripts::shorten), Stream.of(LAST_RUN))
                        .toList());
    }

    private static Action shorten(Action action) {
        return action.ticks > 3 && action.ticks % 4 > 0 ? Action.run(3 + action.ticks / 8) : action;
    }
}
