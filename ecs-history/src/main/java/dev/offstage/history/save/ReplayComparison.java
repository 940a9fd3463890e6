package dev.offstage.history.save;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.save.CommandCodec;
import dev.offstage.history.save.internal.replay.ReplayStep;
import dev.offstage.history.save.internal.replay.StepReader;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads two replays in step, to the first input or recorded digest that differs. It runs no tick. */
final class ReplayComparison {
    /** A place in one replay. Two replays may cut the same ticks into other runs, so a run can be partly taken. */
    private static final class Cursor {
        final StepReader steps;

        /** The step that is next, or null at the end. */
        @Nullable
        ReplayStep step;

        long tick;

        /** It starts behind the first load. */
        Cursor(StepReader steps) {
            this.steps = steps;
            step = steps.next();
            take(Long.MAX_VALUE);
        }

        /** Takes the next step, but of a run no more than up to a tick. */
        void take(long limit) {
            tick = step instanceof ReplayStep.Run ? Math.min(limit, steps.tick()) : steps.tick();
            if (tick == steps.tick()) {
                step = steps.next();
            }
        }

        /** Goes to the end of a tick, behind its edits, where the other replay begins. */
        void skipTo(long start) {
            while (step != null && tick < start) {
                take(start);
            }
            while (step instanceof ReplayStep.Apply) {
                take(start);
            }
        }
    }

    private final Cursor left;
    private final Cursor right;
    private final CommandCodec codec;
    private long agreedTick = -1;

    ReplayComparison(StepReader leftSteps, StepReader rightSteps, CommandCodec codec) {
        left = new Cursor(leftSteps);
        right = new Cursor(rightSteps);
        this.codec = codec;
    }

    Optional<ReplayDifference> find() {
        if (left.tick != right.tick) {
            (left.tick < right.tick ? left : right).skipTo(Math.max(left.tick, right.tick));
        }
        while (left.step != null || right.step != null) {
            if (left.step instanceof ReplayStep.Check one && right.step instanceof ReplayStep.Check other) {
                if (one.digest() != other.digest()) {
                    return Optional.of(new ReplayDifference(left.tick, agreedTick, "", "", differingFields()));
                }
                agreedTick = left.tick;
            } else if (left.step instanceof ReplayStep.Check || right.step instanceof ReplayStep.Check) {
                (left.step instanceof ReplayStep.Check ? left : right).take(Long.MAX_VALUE);
                continue;
            } else if (!isSameInput(left.step, right.step)) {
                return Optional.of(differingInput());
            }
            long limit = Math.min(left.steps.tick(), right.steps.tick());
            left.take(limit);
            right.take(limit);
        }
        return Optional.empty();
    }

    /** What two loads bring is compared by the digests that follow them. */
    private boolean isSameInput(@Nullable ReplayStep one, @Nullable ReplayStep other) {
        if (one instanceof ReplayStep.Run a && other instanceof ReplayStep.Run b) {
            return Float.compare(a.delta(), b.delta()) == 0
                    && a.commands().size() == b.commands().size()
                    && IntStream.range(0, a.commands().size())
                            .allMatch(i ->
                                    isSame(a.commands().get(i), b.commands().get(i)));
        } else if (one instanceof ReplayStep.Apply a && other instanceof ReplayStep.Apply b) {
            return isSameEdit(a.edit(), b.edit());
        }
        return one instanceof ReplayStep.Load a && other instanceof ReplayStep.Load b && a.tick() == b.tick();
    }

    private boolean isSame(PlayerCommand one, PlayerCommand other) {
        return one.player() == other.player() && isSameEdit(one.edit(), other.edit());
    }

    /** A command need not have an {@code equals}, and a record's does not look into arrays. */
    private boolean isSameEdit(Object one, Object other) {
        return one.equals(other) || Arrays.equals(codec.encode(List.of(one)), codec.encode(List.of(other)));
    }

    private ReplayDifference differingInput() {
        boolean betweenTicks = Stream.of(left, right)
                .anyMatch(side -> side.step instanceof ReplayStep.Apply || side.step instanceof ReplayStep.Load);
        boolean byDelta = left.step instanceof ReplayStep.Run a
                && right.step instanceof ReplayStep.Run b
                && Float.compare(a.delta(), b.delta()) != 0;
        return new ReplayDifference(
                Math.min(left.tick, right.tick) + (betweenTicks ? 0 : 1),
                agreedTick,
                describe(left.step, betweenTicks, byDelta),
                describe(right.step, betweenTicks, byDelta),
                List.of());
    }

    private static String describe(@Nullable ReplayStep step, boolean betweenTicks, boolean byDelta) {
        if (step instanceof ReplayStep.Apply apply) {
            return "the edit " + apply.edit();
        } else if (step instanceof ReplayStep.Load load) {
            return load.sameSession() ? "a change that was not input" : "a load of tick " + load.tick();
        } else if (!(step instanceof ReplayStep.Run run)) {
            return "the end of the replay";
        } else if (betweenTicks) {
            return "no edit";
        } else if (byDelta) {
            return "a delta of " + run.delta();
        } else {
            return run.commands().isEmpty()
                    ? "no command"
                    : run.commands().stream()
                            .map(command -> "player " + command.player() + "'s " + command.edit())
                            .collect(joining(", "));
        }
    }

    private List<String> differingFields() {
        Map<String, Integer> one = left.steps.fieldHashes();
        Map<String, Integer> other = right.steps.fieldHashes();
        return Stream.concat(one.keySet().stream(), other.keySet().stream())
                .distinct()
                .filter(field -> !one.getOrDefault(field, 0).equals(other.getOrDefault(field, 0)))
                .sorted()
                .collect(toList());
    }
}
