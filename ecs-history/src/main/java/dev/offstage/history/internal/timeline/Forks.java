package dev.offstage.history.internal.timeline;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.timeline.Future.Label;
import dev.offstage.history.internal.timeline.UndoPoints.Point;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the undo points and futures that could take the place of the line's end, and makes the one move that puts them there. Undo, redo, switching and taking back failed work are all that move.
 */
@SuppressWarnings("ReferenceEquality")
final class Forks implements Attachment {
    private static final Label MAIN = new Label(0, "main");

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

    private final Activity activity;
    private final Recorder recorder;
    private final Mover mover;
    private final Line line;
    private final Splicer splicer;
    private final Retention retention;
    final boolean keepsAll;
    final UndoPoints points;
    final StepCommands commands;
    final Futures futures;
    private final List<Guard> guards = new ArrayList<>();
    /** What the line will be listed as once it is left. */
    Label own = MAIN;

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
    Forks(
            Kernel kernel,
            Line line,
            Recorder recorder,
            Mover mover,
            Splicer splicer,
            Retention retention,
            boolean keepsAll,
            int mostPoints) {
        this.line = line;
        this.recorder = recorder;
        this.mover = mover;
        this.splicer = splicer;
        this.retention = retention;
        this.keepsAll = keepsAll;
        activity = kernel.activity();
        points = new UndoPoints(mostPoints);
        futures = new Futures(points);
        commands = new StepCommands(kernel.input());
    }

    /** Grows whenever a copy takes the place of the line's end, or the line is cleared. */
    long replacements() {
        return replacements;
    }

    /** Records what has happened at the present. In the past that would cost the future. */
    void recordProgress() {
        if (line.isEmpty() || !(line.isInPast() || mover.isAdrift())) {
            recorder.recordWithoutEvicting();
        }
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

    /** Runs a record that cuts a future off, keeps that as a branch, and returns the branch's id. */
    long naming(String name, Runnable record) {
        nameOfCut = name;
        try {
            record.run();
        } finally {
            nameOfCut = null;
        }
        return lastId;
    }

    /**
     * Enters a future by way of its ancestors, whose own ends are set aside again. A callback that throws while the world
     * is written does not stop that.
     *
     * @param promised whether to refuse if what it leaves cannot be kept
     * @return the last future that it has entered, which is the target unless something else has failed
     */
    @Nullable
    Future reach(Future target, @Nullable Label leaving, boolean promised, Failures failures) {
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
            end.waiting = passed.waiting;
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
    void enter(Point point, @Nullable Point lastPoint, @Nullable Future end) {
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

    Future setAside(long fork, @Nullable Label label, @Nullable Moment undone) {
        Future future = new Future(splicer.copyFrom(fork, undone), points.hold(points.last()), label);
        future.leftAs = ++timesLeft;
        future.waiting = commands.atEnd();
        return future;
    }

    Label labelOfCut(long fork) {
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

    void fitAll() {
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
        boolean listed = nameOfCut != null || (keepsAll && !activity.isResimulating());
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
        commands.recorded(tick, tick == previous);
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
        // A step in the past may have begun after edits that its tick's record lacks. Those go with the future too.
        Point last = points.floor(previous);
        while (last != null && last.tick() == previous && line.path().bypasses(last.copy.head())) {
            last = last.previous();
        }
        if (last != points.last()) {
            points.follow(last);
        }
        if (end != null) {
            futures.cut(previous, end);
            futures.fit(retention.roomForCopies());
        }
    }

    @Override
    public void moved(long tick) {
        dropCutOff();
        commands.movedTo(tick, () -> points.submittedAfter(tick));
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
        commands.clear();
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
