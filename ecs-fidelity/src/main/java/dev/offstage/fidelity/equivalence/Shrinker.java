package dev.offstage.fidelity.equivalence;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Shortens a failing script until no action can go and no run can lose a tick. */
final class Shrinker {
    private final Predicate<List<Action>> fails;
    private List<Action> best;

    private Shrinker(List<Action> script, Predicate<List<Action>> fails) {
        this.fails = fails;
        best = List.copyOf(script);
    }

    static List<Action> shrink(List<Action> script, Predicate<List<Action>> fails) {
        Shrinker shrinker = new Shrinker(script, fails);
        List<Action> before;
        do {
            before = shrinker.best;
            shrinker.dropActions();
            shrinker.joinRuns();
            shrinker.cutRuns();
        } while (!shrinker.best.equals(before));
        return before;
    }

    private void dropActions() {
        for (int length = Integer.highestOneBit(best.size()); length > 0; length /= 2) {
            for (int end = best.size(); end >= length; end -= length) {
                replace(end - length, end, List.of());
            }
        }
    }

    private void joinRuns() {
        for (int i = best.size() - 2; i >= 0; i--) {
            if (best.get(i).ticks > 0 && best.get(i + 1).ticks > 0) {
                replace(i, i + 2, List.of(Action.run(best.get(i).ticks + best.get(i + 1).ticks)));
            }
        }
    }

    private void cutRuns() {
        for (int i = best.size() - 1; i >= 0; i--) {
            for (int cut = Integer.highestOneBit(best.get(i).ticks); cut > 0; cut /= 2) {
                if (best.get(i).ticks > cut) {
                    replace(i, i + 1, List.of(Action.run(best.get(i).ticks - cut)));
                }
            }
        }
    }

    private void replace(int from, int to, List<Action> with) {
        List<Action> candidate = new ArrayList<>(best.subList(0, from));
        candidate.addAll(with);
        candidate.addAll(best.subList(to, best.size()));
        if (fails.test(candidate)) {
            best = List.copyOf(candidate);
        }
    }
}
