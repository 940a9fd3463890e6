package dev.offstage.history.internal.timeline;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputLog.Waiting;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.timeline.Future.Label;
import dev.offstage.history.internal.timeline.UndoPoints.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Undo, redo and branches of the simulation's timeline. */
@SuppressWarnings("ReferenceEquality")
public final class Branches implements Attachment {
    private static final Label MAIN = new Label(0, "main");

    /** An undo point, for the game. */
    public record Mark(String name, long tick) {}

    /** A branch, for the game. */
    public record Listing(long id, String name, long fork, long newest) {}

    /** Watches over work that may fail, and keeps the first future that its records cut off. */
    static final class Guard {
        private @Nullable Future cutOff;
        boolean recorded;
        boolean moved;
        private final Runnable resumeLoan;

        private Guard(Runnable resumeLoan) {
            this.resumeLoan = resumeLoan;
        }
    }

    private final Recording recording;
    private final Line line;
    private final Splicer splicer;
    private final Retention retention;
    private final boolean keepsAll;
    final UndoPoints points;
    final UndoneCommands commands;
    private final Futures futures;
    private final List<Guard> guards = new ArrayList<>();
    /** What the line will be listed as once it is left. */
    private Label own = MAIN;

    private long lastId;
    private long timesLeft;
    private long replacements;
    /** What the record that is under way cuts off, and the name that the game has given it. */
    private @Nullable Future cutOff;

    private @Nullable String nameOfCut;

    /**
     * @param keepsAll whether every future that play replaces becomes a branch
     * @param mostPoints how many undo points the line keeps
     */
    public Branches(Recording recording, boolean keepsAll, int mostPoints) {
        this.recording = recording;
        this.keepsAll = keepsAll;
        line = recording.line();
        splicer = recording.splicer();
        retention = recording.retention();
        points = new UndoPoints(mostPoints);
        futures = new Futures(points);
        commands = new UndoneCommands(recording.input());
        recording.attach(this);
    }

    public List<Mark> undoPoints() {
        return points.onLine().stream().map(Branches::describe).collect(toList());
    }

    /** The next to be redone comes first. */
    public List<Mark> redoPoints() {
        return futures.undone().stream()
                .map(future -> describe(requireNonNull(future.undone)))
                .collect(toList());
    }

    private static Mark describe(Point point) {
        return new Mark(point.name, point.tick());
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

    /** Grows whenever a copy takes the place of the line's end, or the line is cleared. */
    long replacements() {
        return replacements;
    }

    /** Records what has happened at the present. In the past that would cost the future. */
    public void recordProgress() {
        if (line.isEmpty() || !(line.isInPast() || recording.isAdrift())) {
            recording.recordWithoutEvicting();
        }
    }

    public boolean undo() {
        if (!line.isEmpty()) {
            recordProgress();
        }
        Point point = points.floor(line.cursor());
        if (point == null) {
            return false;
        }
        boolean outlived = !line.contains(point.copy.end());
        Future end = setAside(outlived ? line.ticks().oldest() : point.tick(), null, point.copy.end());
        end.undone = point;
        end.redoTick = point.submitted != null ? point.lastTick : line.cursor();
        end.detached = outlived;
        commands.takeBackLent();
        end.waiting = commands.waiting();
        List<Waiting> takenBack = submittedSince(point, end.waiting);
        long before = replacements;
        try {
            enter(point, point.previous(), end);
        } finally {
            if (replacements != before) {
                commands.restore(point.waiting, takenBack);
                end.leftWaiting = commands.waiting();
            }
        }
        if (point.unrecordedEvents != null) {
            point.unrecordedEvents.run();
            recording.recordWithoutEvicting();
        }
        fitAll();
        return true;
    }

    /** The commands that the steps from a point on have submitted, among others. */
    private List<Waiting> submittedSince(Point first, List<Waiting> waiting) {
        List<Waiting> submitted = new ArrayList<>();
        for (Point point = points.last(); point != null; point = point == first ? null : point.previous()) {
            submitted.addAll(
                    point.submitted != null ? point.submitted : UndoneCommands.without(waiting, point.waiting));
        }
        return submitted;
    }

    public boolean redo() {
        if (futures.undone().isEmpty()) {
            return false;
        }
        recordProgress();
        Future future = futures.undone().peek();
        if (future == null) {
            return false;
        }
        Future root = future.root();
        long fork = root.copy.first();
        Failures failures = new Failures();
        Label leaving = keepsAll && !root.detached && fork < line.ticks().newest() ? labelOfCut(fork) : null;
        Future entered = reach(future, leaving, false, failures);
        if (entered == future) {
            commands.restore(future.waiting, future.leftWaiting);
        }
        if (entered != null) {
            fitAll();
        }
        long target = line.ticks().beside(future.redoTick, 0); // the oldest, if that has been evicted
        if (entered == future && target < line.ticks().newest()) {
            failures.run(() -> recording.moveTo(target));
            Point point = points.floor(target);
            if (point != null && point.submitted != null && point.lastTick == target) {
                commands.lend(point.waitingAt(line.path().at(target)), target);
            }
        }
        failures.throwFirst();
        return true;
    }

    /** Ends the chance to redo. */
    void forgetRedo() {
        while (!futures.undone().isEmpty()) {
            Future future = futures.undone().removeLast();
            future.undone = null;
            if (future.detached) {
                futures.drop(future);
            } else if (keepsAll && future.copy.ticks().size() > 1) {
                future.label = labelOfCut(future.copy.first());
            } else {
                futures.prune(future);
            }
        }
    }

    /** Sets the ticks after the cursor aside, and records. Returns the branch's id. */
    public long keepFuture(String name) {
        if (line.isEmpty() || line.cursor() == line.ticks().newest()) {
            throw new OffstageException("There is no future to keep: the world is at the newest tick. First seek to the"
                    + " tick where the branch should begin.");
        }
        nameOfCut = name;
        try {
            recording.record();
        } finally {
            nameOfCut = null;
        }
        return lastId;
    }

    public void switchTo(long id) {
        find(id);
        recordProgress();
        Future target = find(id);
        Failures failures = new Failures();
        List<Waiting> applied =
                commands.appliedIn(target.copy.head(), target.root().copy.first());
        Future entered = reach(target, own.withholding(applied), true, failures);
        if (entered != null) {
            own = entered.label != null ? entered.label : labelOfCut(entered.copy.first());
            commands.restore(own.withheld(), applied);
            forgetRedo();
            fitAll();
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
        BranchTicks[] last = {new BranchTicks(recording, find(id))};
        return () -> {
            Future branch = find(id);
            last[0] = last[0].isStill(branch) ? last[0] : new BranchTicks(recording, branch);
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

    /**
     * Enters a future by way of its ancestors, whose own ends are set aside again. A callback that throws while the world
     * is written does not stop that.
     *
     * @param promised whether to refuse if what it leaves cannot be kept
     * @return the last future that it has entered, which is the target unless something else has failed
     */
    private @Nullable Future reach(Future target, @Nullable Label leaving, boolean promised, Failures failures) {
        Label label = leaving;
        Future passed = null;
        boolean retried = false;
        while (passed != target) {
            Future next = target.root();
            long before = replacements;
            Label left = label;
            Future last = passed;
            failures.run(() -> enter(next, endBefore(next, left, last, promised && last == null)));
            if (replacements == before) {
                if (passed == null || retried) {
                    break;
                }
                retried = true; // half way is no place to stop: the line is neither what it was nor what was asked for
                continue;
            }
            passed = next;
            // Its end can no longer be redone, so it becomes a branch as it would in forgetRedo.
            label = next != target && next.undone != null && keepsAll ? labelOfCut(next.copy.first()) : next.label;
        }
        return passed;
    }

    /** Sets aside the ticks that a future is about to replace, if anything wants them. */
    private @Nullable Future endBefore(Future next, @Nullable Label label, @Nullable Future passed, boolean promised) {
        long fork = next.copy.first();
        if (next.detached || (label == null && !futures.anyForksAfter(fork))) {
            return null;
        }
        Future end = setAside(fork, label, null);
        if (passed != null) {
            end.leftAs = passed.leftAs;
        }
        return promised ? requireRoom(end) : end;
    }

    /** Makes a future that has no parent the end of the line. */
    private void enter(Future future, @Nullable Future end) {
        Point fork = future.undone;
        CopiedTicks forkCopy = fork == null || fork.isForgotten() ? null : fork.copy;
        try {
            replace(future.copy, forkCopy, future.detached, end, () -> {
                List<Future> children = futures.take(future);
                futures.cut(future.detached ? Long.MIN_VALUE : future.copy.first(), end);
                futures.plantAll(children);
                points.follow(future.lastPoint);
            });
        } finally {
            if (!futures.all().contains(future)) {
                futures.release(future);
            }
        }
    }

    /** Makes a point of the line's past its end, with these undo points. */
    private void enter(Point point, @Nullable Point lastPoint, @Nullable Future end) {
        boolean outlived = !line.contains(point.copy.end());
        points.hold(point);
        try {
            replace(point.copy, point.copy, outlived, end, () -> {
                futures.cut(outlived ? Long.MIN_VALUE : point.tick(), end);
                points.follow(lastPoint);
            });
        } finally {
            points.release(point);
        }
    }

    private void replace(
            CopiedTicks copy, @Nullable CopiedTicks fork, boolean restart, @Nullable Future end, Runnable replaced) {
        long before = replacements;
        try {
            splicer.replace(copy, fork, restart, () -> {
                replacements++;
                commands.endLoan();
                replaced.run();
            });
        } finally {
            if (replacements == before && end != null) {
                futures.release(end);
            }
        }
    }

    private Future setAside(long fork, @Nullable Label label, @Nullable Moment undone) {
        Future future = new Future(splicer.copyFrom(fork, undone), points.hold(points.last()), label);
        future.leftAs = ++timesLeft;
        return future;
    }

    private Label labelOfCut(long fork) {
        return new Label(++lastId, nameOfCut != null ? nameOfCut : "future of tick " + fork);
    }

    private Future requireRoom(Future future) {
        if (future.bytes > retention.roomForCopies()) {
            futures.release(future);
            throw new OffstageException("The ticks from " + future.copy.first() + " to " + future.copy.last()
                    + " cannot be kept as a branch: they take " + future.bytes + " bytes, more than half of"
                    + " history's budget. Raise maxBytes, or seek back and record to drop some of them.");
        }
        return future;
    }

    private void fitAll() {
        futures.fit(retention.roomForCopies());
        retention.enforce();
    }

    /** Begins to watch over some work. End it with {@link #unguard}, whatever happens. */
    Guard guard() {
        guards.add(new Guard(commands.rememberLoan()));
        return guards.get(guards.size() - 1);
    }

    void unguard(Guard guard) {
        Future future = guard.cutOff;
        guard.cutOff = null;
        guards.remove(guard);
        if (future != null && guards.stream().noneMatch(other -> other.cutOff == future)) {
            future.pinned = false;
            futures.prune(future);
            futures.fit(retention.roomForCopies());
        }
    }

    /** Puts back the future that guarded work has cut off, with the world at its end. Returns whether there was one. */
    boolean putBack(Guard guard) {
        Future future = guard.cutOff;
        if (future == null || !futures.all().contains(future)) {
            return false;
        }
        Failures failures = new Failures();
        if (reach(future, null, false, failures) == future) {
            guard.resumeLoan.run();
        }
        failures.throwFirst();
        return true;
    }

    /** Drops all that the line has recorded since a point that was never added to it. */
    void cutBackTo(Point point) {
        enter(point, points.floor(point.tick()), null);
    }

    @Override
    public void cutting(long tick) {
        dropCutOff();
        boolean listed = nameOfCut != null || (keepsAll && !recording.activity().isResimulating());
        boolean guarded = guards.stream().anyMatch(guard -> guard.cutOff == null);
        if (listed || guarded || futures.anyForksAfter(tick)) {
            Future end = setAside(tick, listed ? labelOfCut(tick) : null, null);
            cutOff = nameOfCut != null ? requireRoom(end) : end;
        }
    }

    /** Releases what was set aside for a record that was then refused. */
    private void dropCutOff() {
        if (cutOff != null) {
            futures.release(cutOff);
            cutOff = null;
        }
    }

    @Override
    public void recorded(long previous, long tick) {
        commands.keepLent();
        Future end = cutOff;
        cutOff = null;
        for (int i = 0; i < guards.size(); i++) {
            Guard guard = guards.get(i);
            guard.recorded = true;
            if (end != null && guard.cutOff == null) {
                guard.cutOff = end;
                end.pinned = true;
            }
        }
        Point last = points.last();
        if (last != null && last.tick() > previous) {
            points.follow(points.floor(previous));
        }
        if (end != null) {
            futures.cut(previous, end);
            futures.fit(retention.roomForCopies());
        }
    }

    @Override
    public void moved(long tick) {
        dropCutOff();
        commands.movedTo(tick);
        guards.forEach(guard -> guard.moved = true);
    }

    @Override
    public void evicted(long oldest) {
        futures.evicted(oldest);
        points.evicted(oldest);
    }

    @Override
    public boolean dropOutlived() {
        return points.anyBefore(line.ticks().oldest()) && points.forgetOldest();
    }

    @Override
    public boolean dropAside() {
        return futures.dropOldest() || points.forgetOldest();
    }

    @Override
    public void cleared() {
        dropCutOff();
        commands.keepLent();
        futures.clear();
        points.clear();
        replacements++;
        own = MAIN;
    }

    @Override
    public long bytes() {
        return futures.bytes() + points.bytes();
    }
}
