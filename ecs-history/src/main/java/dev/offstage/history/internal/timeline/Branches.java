package dev.offstage.history.internal.timeline;

import static dev.offstage.history.internal.timeline.StepCommands.among;
import static dev.offstage.history.internal.timeline.StepCommands.both;
import static dev.offstage.history.internal.timeline.StepCommands.without;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputLog.Waiting;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.ticks.Line;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The futures that the game knows as branches: it lists them, keeps them, reads them and switches to them. */
public final class Branches {
    /** A branch, for the game. */
    public record Listing(long id, String name, long fork, long newest) {}

    private final InputLog input;
    private final Line line;
    private final Recorder recorder;
    private final PastReader past;
    private final Forks forks;
    private final Futures futures;
    private final StepCommands commands;

    Branches(InputLog input, Line line, Recorder recorder, PastReader past, Forks forks) {
        this.input = input;
        this.line = line;
        this.recorder = recorder;
        this.past = past;
        this.forks = forks;
        futures = forks.futures;
        commands = forks.commands;
    }

    /** In the order in which they were left. */
    public List<Listing> listed() {
        return branches()
                .sorted(comparingLong(future -> future.leftAs))
                .map(future -> new Listing(
                        requireNonNull(future.label).id(),
                        future.label.name(),
                        future.root().copy.first(),
                        future.copy.last()))
                .collect(toList());
    }

    private Stream<Future> branches() {
        return futures.all().stream().filter(future -> future.label != null && !future.root().detached);
    }

    /** Sets the ticks after the cursor aside, and records. Returns the branch's id. */
    public long keepFuture(String name) {
        if (line.isEmpty() || line.cursor() == line.ticks().newest()) {
            throw new OffstageException("There is no future to keep: the world is at the newest tick. First seek to the"
                    + " tick where the branch should begin.");
        }
        return forks.naming(name, recorder::record);
    }

    public void switchTo(long id) {
        find(id);
        forks.recordProgress();
        Future target = find(id);
        Failures failures = new Failures();
        List<Waiting> waiting = commands.atEnd();
        List<Waiting> ofSteps = among(waiting, forks.points.submittedAfter(Long.MIN_VALUE));
        List<Waiting> applied = StepCommands.appliedAmong(
                waiting, target.copy.head(), target.root().copy.first());
        Future entered = forks.reach(target, forks.own.withholding(applied), true, failures);
        if (entered != null) {
            forks.own = entered.label != null ? entered.label : forks.labelOfCut(entered.copy.first());
            List<Waiting> ofNewSteps = forks.points.submittedAfter(Long.MIN_VALUE);
            List<Waiting> leaving = both(applied, without(ofSteps, ofNewSteps));
            List<Waiting> returning = both(forks.own.withheld(), ofNewSteps);
            commands.restore(among(entered.waiting, both(returning, without(waiting, leaving))), leaving);
            forks.forgetRedo();
            forks.fitAll();
        }
        failures.throwFirst();
    }

    public void drop(long id) {
        Future future = find(id);
        future.label = null;
        futures.prune(future);
    }

    /** Supplies a branch to read, as it is at each call. It refuses one that is not kept, now and then. */
    public Supplier<KeptTicks> reader(long id) {
        BranchTicks[] last = {new BranchTicks(past, input, find(id))};
        return () -> {
            Future branch = find(id);
            last[0] = last[0].isStill(branch) ? last[0] : new BranchTicks(past, input, branch);
            return last[0];
        };
    }

    private Future find(long id) {
        return branches()
                .filter(future -> requireNonNull(future.label).id() == id)
                .findFirst()
                .orElseThrow(() -> new OffstageException("Branch " + id + " is not kept: it was dropped, switched to or"
                        + " evicted. Choose one of timeline.branches()."));
    }
}
