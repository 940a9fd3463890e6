package dev.offstage.core.internal.input;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The commands whose tick has not come yet. */
final class WaitingCommands {
    /** Stands for whichever tick runs next. */
    static final long NEXT = 0;

    private record Waiting(long due, long serial, PlayerCommand command) {}

    private static final Comparator<Waiting> ORDER_IN_A_TICK = Comparator.<Waiting>comparingInt(
                    waiting -> waiting.command().player())
            .thenComparingLong(Waiting::serial);

    private final PriorityQueue<Waiting> queue = new PriorityQueue<>(Comparator.comparingLong(Waiting::due));
    private long submitted;

    void add(long due, PlayerCommand command) {
        queue.add(new Waiting(due, submitted++, command));
    }

    long nextDue() {
        Waiting first = queue.peek();
        return first == null ? Long.MAX_VALUE : first.due();
    }

    /** Removes those that are due by a tick, and returns them in the order in which they apply. */
    List<PlayerCommand> take(long tick) {
        if (nextDue() > tick) {
            return List.of();
        }
        List<Waiting> due = new ArrayList<>();
        while (nextDue() <= tick) {
            due.add(queue.remove());
        }
        return List.of(
                due.stream().sorted(ORDER_IN_A_TICK).map(Waiting::command).toArray(PlayerCommand[]::new));
    }

    /** In the order in which they were submitted. */
    List<InputLog.Waiting> list() {
        return queue.stream()
                .sorted(Comparator.comparingLong(Waiting::serial))
                .map(waiting -> new InputLog.Waiting(waiting.due(), waiting.command()))
                .collect(toList());
    }

    WaitingCommands copy() {
        WaitingCommands copy = new WaitingCommands();
        copy.queue.addAll(queue);
        copy.submitted = submitted;
        return copy;
    }
}
