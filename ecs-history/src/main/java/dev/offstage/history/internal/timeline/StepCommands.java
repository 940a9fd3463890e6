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
import java.util.function.Supplier;

/**
 * Takes the commands that wait along through undo, redo and switches. Those that a step has submitted wait only where that step lies behind the world.
 * Those that the game has submitted outside any step, such as another player's, stay. None waits on a line that has
 * applied it. Commands are told apart by identity.
 */
final class StepCommands {
    private final InputLog input;
    /** The last list that was handed out, whose entries the next one shares. */
    private List<Waiting> last = List.of();
    /** Commands that wait only while the world stays at the tick of a redo, because its later ticks have them already. */
    private List<Waiting> lent = List.of();

    /** What waits whenever the world is moved to {@link #loanTick}, until the line changes. */
    private List<Waiting> loan = List.of();

    private long loanTick;

    /** Commands that do not wait while the world is in the past, because their steps lie ahead of it. */
    private List<Waiting> held = List.of();

    /** All that waited just before those were taken out, for their order. */
    private List<Waiting> order = List.of();

    StepCommands(InputLog input) {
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

    /** The commands that would wait if the world were moved to the newest tick. */
    List<Waiting> atEnd() {
        List<Waiting> now = without(waiting(), lent);
        if (held.isEmpty()) {
            return now;
        }
        List<Waiting> all = among(order, both(held, now));
        return both(all, without(now, all));
    }

    /** Those of some commands that the input which leads from a tick to a head has applied. */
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

    /** @param submittedAhead supplies the commands of the steps after that tick */
    void movedTo(long tick, Supplier<List<Waiting>> submittedAhead) {
        resetToEnd();
        if (tick == loanTick && !loan.isEmpty()) {
            lend(loan, tick);
        }
        if (input.nextDue() != Long.MAX_VALUE) {
            order = waiting();
            held = among(order, submittedAhead.get());
            restore(List.of(), held);
        }
    }

    /** Another line of play has taken the place of the one that the commands were lent on. */
    void endLoan() {
        resetToEnd();
        loan = List.of();
    }

    /** Returns the action that puts back what waits, what is lent and what is held, with the world where it is now. */
    Runnable remember() {
        List<Waiting> waitingThen = waiting();
        Runnable rest = rememberLentAndHeld();
        return () -> {
            input.setWaiting(waitingThen);
            rest.run();
        };
    }

    /** Returns the action that renews the loan and frees what is held, once their line has been put back with the world at its end. */
    Runnable rememberLoan() {
        Runnable putBack = rememberLentAndHeld();
        return () -> {
            putBack.run();
            resetToEnd();
        };
    }

    private Runnable rememberLentAndHeld() {
        List<Waiting> loanThen = loan;
        List<Waiting> lentThen = lent;
        List<Waiting> heldThen = held;
        List<Waiting> orderThen = order;
        long tickThen = loanTick;
        return () -> {
            loan = loanThen;
            lent = lentThen;
            held = heldThen;
            order = orderThen;
            loanTick = tickThen;
        };
    }

    /** Has those wait that do {@linkplain #atEnd at the end}, because the world is leaving its tick for a kept one. */
    void resetToEnd() {
        if (!lent.isEmpty() || !held.isEmpty()) {
            input.setWaiting(atEnd());
            lent = List.of();
            held = List.of();
        }
    }

    /**
     * The game has recorded, so any later ticks that had the lent commands are gone, as are the steps of those held.
     *
     * @param again whether it has only recorded this tick again, as a question may. The loan of an earlier tick outlasts that
     */
    void recorded(long tick, boolean again) {
        loan = again && loanTick < tick ? loan : List.of();
        lent = List.of();
        held = List.of();
        order = List.of();
    }

    void clear() {
        recorded(0, false);
    }

    static List<Waiting> without(List<Waiting> commands, List<Waiting> others) {
        Set<PlayerCommand> excluded = Collections.newSetFromMap(new IdentityHashMap<>());
        others.forEach(it -> excluded.add(it.command()));
        return commands.stream().filter(it -> !excluded.contains(it.command())).collect(toList());
    }

    /** Those of some commands that are in another list too. */
    static List<Waiting> among(List<Waiting> commands, List<Waiting> others) {
        return without(commands, without(commands, others));
    }

    static List<Waiting> both(List<Waiting> first, List<Waiting> second) {
        List<Waiting> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
