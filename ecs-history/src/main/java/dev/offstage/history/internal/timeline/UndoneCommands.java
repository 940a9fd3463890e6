package dev.offstage.history.internal.timeline;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputLog.Waiting;
import dev.offstage.core.internal.input.PlayerCommand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Takes the commands that wait along through undo, redo and switches. Those that a step has submitted go with that step.
 * Those that the game has submitted outside any step, such as another player's, stay. None waits on a line that has
 * applied it. Commands are told apart by identity.
 */
final class UndoneCommands {
    private final InputLog input;
    /** The last list that was handed out, whose entries the next one shares. */
    private List<Waiting> last = List.of();
    /** Commands that wait only while the world stays at the tick of a redo, because its later ticks have them already. */
    private List<Waiting> lent = List.of();

    /** What waits whenever the world is moved to {@link #loanTick}, until the line changes. */
    private List<Waiting> loan = List.of();

    private long loanTick;

    UndoneCommands(InputLog input) {
        this.input = input;
    }

    /** The commands that wait now. */
    List<Waiting> waiting() {
        IdentityHashMap<PlayerCommand, Waiting> known = new IdentityHashMap<>();
        last.forEach(it -> known.put(it.command(), it));
        last = input.waiting().stream()
                .map(it -> known.getOrDefault(it.command(), it))
                .collect(toList());
        return last;
    }

    /** Has the commands of one list wait, followed by those that wait now and are in neither. */
    void restore(List<Waiting> wanted, List<Waiting> unwanted) {
        List<Waiting> all = new ArrayList<>(wanted);
        all.addAll(without(without(waiting(), wanted), unwanted));
        input.setWaiting(all);
    }

    /** Those that wait now, lent ones aside, although the input that leads from a tick to a head has applied them. */
    List<Waiting> appliedIn(InputEntry head, long from) {
        return appliedAmong(without(waiting(), lent), head, from);
    }

    static List<Waiting> appliedAmong(List<Waiting> commands, InputEntry head, long from) {
        Set<PlayerCommand> applied = Collections.newSetFromMap(new IdentityHashMap<>());
        for (InputEntry entry = head; entry != null && entry.tick() >= from; entry = entry.parent()) {
            applied.addAll(entry.commands());
        }
        return commands.stream().filter(it -> applied.contains(it.command())).collect(toList());
    }

    /** Has these wait too, for as long as the world is at this tick. */
    void lend(List<Waiting> commands, long tick) {
        loan = commands;
        loanTick = tick;
        lent = without(commands, waiting());
        restore(commands, List.of());
    }

    void movedTo(long tick) {
        takeBackLent();
        if (tick == loanTick && !loan.isEmpty()) {
            lend(loan, tick);
        }
    }

    /** Another line of play has taken the place of the one that the commands were lent on. */
    void endLoan() {
        takeBackLent();
        loan = List.of();
    }

    /** Returns the action that renews the loan, once its line has been put back with the world at its end. */
    Runnable rememberLoan() {
        List<Waiting> loanThen = loan;
        List<Waiting> lentThen = lent;
        long tickThen = loanTick;
        return () -> {
            restore(List.of(), lentThen);
            loan = loanThen;
            loanTick = tickThen;
        };
    }

    /** The world is leaving the tick that commands were lent to, for one that is kept. */
    void takeBackLent() {
        if (!lent.isEmpty()) {
            restore(List.of(), lent);
            lent = List.of();
        }
    }

    /** The game has played on from there, so the later ticks that had those commands are gone. */
    void keepLent() {
        loan = List.of();
        lent = List.of();
    }

    static List<Waiting> without(List<Waiting> commands, List<Waiting> others) {
        Set<PlayerCommand> excluded = Collections.newSetFromMap(new IdentityHashMap<>());
        others.forEach(it -> excluded.add(it.command()));
        return commands.stream().filter(it -> !excluded.contains(it.command())).collect(toList());
    }
}
