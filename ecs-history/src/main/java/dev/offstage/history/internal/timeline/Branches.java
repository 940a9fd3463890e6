package dev.offstage.history.internal.timeline;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.timeline.Future.Label;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Undo, redo and branches of the simulation's timeline. */
@SuppressWarnings("ReferenceEquality")
public final class Branches implements Attachment {
    private static final Label MAIN = new Label(0, "main");

    private final Recording recording;
    private final boolean keepsAll;
    private final Futures futures = new Futures();

    /** What the timeline will be listed as once it is left. */
    private Label own = MAIN;

    private long lastId;
    private long timesLeft;

    /** What the record that is under way cuts off, and the name that the game has given it. */
    private @Nullable Future cutOff;

    private @Nullable String nameOfCut;
    private boolean inUndoable;

    /** @param keepsAll whether every future that play replaces becomes a branch */
    public Branches(Recording recording, boolean keepsAll) {
        this.recording = recording;
        this.keepsAll = keepsAll;
        recording.attach(this);
    }

    public List<Point> points() {
        return futures.points;
    }

    /** The next to be redone comes first. */
    public List<Point> undone() {
        List<Point> undone = futures.all.stream()
                .map(future -> future.undone)
                .filter(Objects::nonNull)
                .collect(toList());
        Collections.reverse(undone);
        return undone;
    }

    /** Those that the game knows, in the order in which they were left. */
    public List<Future> listed() {
        return futures.all.stream()
                .filter(future -> future.label != null)
                .sorted(comparingLong(future -> future.leftAs))
                .collect(toList());
    }

    /** Marks the world as it is, makes an edit, and records it. Within another, it is part of that one. */
    public void undoable(String name, Runnable edit) {
        if (inUndoable) {
            edit.run();
            return;
        }
        recordProgress();
        CopiedTicks before = recording.copyCursor();
        long oldest = recording.ticks().oldest();
        boolean kept = false;
        inUndoable = true;
        try {
            edit.run();
            recording.record();
            // Eviction up to its tick keeps that tick only as it is after the edit.
            kept = recording.ticks().contains(before.first())
                    && (before.first() > recording.ticks().oldest() || before.first() == oldest)
                    && recording.path().contains(before.head());
        } finally {
            inUndoable = false;
            if (!kept) {
                before.states().release();
            }
        }
        if (kept) {
            forgetRedo();
            futures.add(new Point(name, before));
            recording.budget().enforce();
        }
    }

    /** Makes a point again that a rollback has cut off. */
    void markAgain(String name) {
        futures.add(new Point(name, recording.copyCursor()));
    }

    /** Records what has happened at the present. In the past that would cost the future. */
    public void recordProgress() {
        if (recording.ticks().size() == 0 || !(recording.isInPast() || recording.isAdrift())) {
            recording.recordWithoutEvicting();
        }
    }

    void forgetRedo() {
        if (futures.all.stream().noneMatch(future -> future.undone != null)) {
            return;
        }
        for (Future future : futures.all) {
            if (future.undone != null && keepsAll && future.stretch.ticks().size() > 1) {
                future.label = labelOfCut(future.stretch.first());
            }
            future.undone = null;
        }
        futures.sweep();
    }

    public boolean undo() {
        if (recording.ticks().size() > 0) {
            recordProgress();
        }
        int index = futures.points.size() - 1;
        while (index >= 0 && futures.points.get(index).tick() > recording.cursor()) {
            index--;
        }
        if (index < 0) {
            return false;
        }
        Point point = futures.points.get(index);
        Future end = setAside(point.tick(), null);
        end.undone = point;
        enter(new Future(point.stretch(), pointsFrom(point.tick(), index), null), end);
        fitAll();
        return true;
    }

    public boolean redo() {
        if (undone().isEmpty()) {
            return false;
        }
        recordProgress();
        for (int i = futures.all.size() - 1; i >= 0; i--) {
            Future future = futures.all.get(i);
            if (future.undone != null) {
                long fork = future.fork();
                reach(future, keepsAll && fork < recording.ticks().newest() ? labelOfCut(fork) : null, false);
                fitAll();
                if (recording.ticks().contains(future.stretch.first())
                        && future.stretch.ticks().size() > 1) {
                    recording.moveTo(future.stretch.first(), false);
                }
                return true;
            }
        }
        return false;
    }

    /** Sets the ticks after the cursor aside, and records. */
    public Label keepFuture(String name) {
        if (recording.ticks().size() == 0
                || recording.cursor() == recording.ticks().newest()) {
            throw new OffstageException("There is no future to keep: the world is at the newest tick. Seek to the tick"
                    + " where the branch should begin first.");
        }
        nameOfCut = name;
        try {
            recording.record();
        } finally {
            nameOfCut = null;
        }
        return new Label(lastId, name);
    }

    public void switchTo(long id) {
        Future target = find(id);
        recordProgress();
        Label label = requireNonNull(target.label);
        reach(target, own, true);
        own = label;
        forgetRedo();
        fitAll();
    }

    public void drop(long id) {
        find(id).label = null;
        futures.sweep();
    }

    private Future find(long id) {
        return futures.all.stream()
                .filter(future -> future.label != null && future.label.id() == id)
                .findFirst()
                .orElseThrow(() -> new OffstageException("Branch " + id + " is not kept: it was dropped, switched to or"
                        + " evicted. Choose one of timeline.branches()."));
    }

    /**
     * Enters a future by way of its ancestors, whose own ends are set aside again.
     *
     * @param promised whether to refuse if what it leaves cannot be kept
     */
    private void reach(Future target, @Nullable Label leaving, boolean promised) {
        Label label = leaving;
        for (Future next = null; next != target; ) {
            Future passed = next;
            next = target.root();
            long fork = next.stretch.first();
            Future end = label != null || futures.anyForksAfter(fork) ? setAside(fork, label) : null;
            if (end != null && passed != null) {
                end.leftAs = passed.leftAs;
            }
            enter(next, promised && passed == null ? requireRoom(requireNonNull(end)) : end);
            // Its end can no longer be redone, so it becomes a branch as it would in forgetRedo.
            label = next != target && next.undone != null && keepsAll ? labelOfCut(fork) : next.label;
        }
    }

    private void enter(Future future, @Nullable Future end) {
        try {
            recording.replace(future.stretch, () -> {
                futures.cut(future.stretch.first(), end);
                futures.join(future);
            });
        } finally {
            futures.sweep();
        }
    }

    private Future setAside(long fork, @Nullable Label label) {
        Future future =
                new Future(futures.adopt(recording.copyFrom(fork)), pointsFrom(fork, futures.points.size()), label);
        future.leftAs = ++timesLeft;
        return future;
    }

    /** Those from a tick on, up to an index. */
    private List<Point> pointsFrom(long tick, int end) {
        int start = end;
        while (start > 0 && futures.points.get(start - 1).tick() >= tick) {
            start--;
        }
        return new ArrayList<>(futures.points.subList(start, end));
    }

    private Label labelOfCut(long fork) {
        return new Label(++lastId, nameOfCut != null ? nameOfCut : "future of tick " + fork);
    }

    /** Futures get half of the budget, so that one cannot push out the very past that it needs. */
    private long room() {
        return recording.budget().forContent() / 2;
    }

    private Future requireRoom(Future future) {
        if (future.stretch.bytes() > room()) {
            futures.sweep();
            throw new OffstageException("The ticks from " + future.stretch.first() + " to " + future.newest()
                    + " cannot be kept as a branch: they take " + future.stretch.bytes() + " bytes, more than half of"
                    + " history's budget. Raise maxBytes, or seek back and record to drop some of them.");
        }
        return future;
    }

    private void fitAll() {
        futures.fit(room());
        recording.budget().enforce();
    }

    @Override
    public void cutting(long tick) {
        boolean listed = nameOfCut != null || (keepsAll && !recording.activity().isResimulating());
        cutOff = null;
        if (listed || futures.anyForksAfter(tick)) {
            Future end = setAside(tick, listed ? labelOfCut(tick) : null);
            cutOff = nameOfCut != null ? requireRoom(end) : end;
        }
    }

    @Override
    public void recorded(long previous, long tick) {
        List<Point> points = futures.points;
        if (cutOff != null
                || (!points.isEmpty() && points.get(points.size() - 1).tick() > previous)) {
            futures.cut(previous, cutOff);
            cutOff = null;
            futures.sweep();
            futures.fit(room());
        }
    }

    @Override
    public void moved(long tick) {
        cutOff = null;
    }

    @Override
    public void evicted(long oldest) {
        futures.dropUpTo(oldest);
    }

    @Override
    public boolean dropAside() {
        int before = futures.all.size() + futures.points.size();
        if (!futures.dropOldest() && !futures.points.isEmpty()) {
            futures.points.remove(0);
            futures.sweep();
        }
        return futures.all.size() + futures.points.size() < before;
    }

    @Override
    public void cleared() {
        futures.all.clear();
        futures.points.clear();
        futures.sweep();
        cutOff = null;
        own = MAIN;
    }

    @Override
    public long bytes() {
        return futures.bytes();
    }
}
