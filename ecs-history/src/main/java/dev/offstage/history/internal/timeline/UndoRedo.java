package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.input.InputLog.Waiting;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.timeline.Future.Label;
import dev.offstage.history.internal.timeline.UndoPoints.Point;
import java.util.ArrayList;
import java.util.List;

/** Undo and redo. An undo sets the line's end aside as a future and goes back to a point, and a redo enters that future. */
@SuppressWarnings("ReferenceEquality")
public final class UndoRedo {
    /** An undo point, for the game. */
    public record Mark(String name, long tick) {}

    private final Line line;
    private final Recorder recorder;
    private final Mover mover;
    private final Forks forks;
    private final UndoPoints points;
    private final Futures futures;
    private final StepCommands commands;

    UndoRedo(Line line, Recorder recorder, Mover mover, Forks forks) {
        this.line = line;
        this.recorder = recorder;
        this.mover = mover;
        this.forks = forks;
        points = forks.points;
        futures = forks.futures;
        commands = forks.commands;
    }

    public List<Mark> undoPoints() {
        return points.onLine().stream().map(UndoRedo::describe).collect(toList());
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

    public boolean undo() {
        if (!line.isEmpty()) {
            forks.recordProgress();
        }
        Point point = points.floor(line.cursor());
        if (point == null) {
            return false;
        }
        boolean outlived = !line.contains(point.copy.end());
        Future end = forks.setAside(outlived ? line.ticks().oldest() : point.tick(), null, point.copy.end());
        end.undone = point;
        end.redoTick = point.submitted != null ? point.lastTick : line.cursor();
        end.detached = outlived;
        commands.resetToEnd();

        List<Waiting> takenBack = submittedSince(point, end.waiting);
        long before = forks.replacements();
        try {
            forks.enter(point, point.previous(), end);
        } finally {
            if (forks.replacements() != before) {
                commands.restore(point.waiting, takenBack);
                end.leftWaiting = commands.waiting();
            }
        }
        if (point.unrecordedEvents != null) {
            point.unrecordedEvents.run();
            recorder.recordWithoutEvicting();
        }
        forks.fitAll();
        return true;
    }

    /** The commands that the steps from a point on have submitted, among others. */
    private List<Waiting> submittedSince(Point first, List<Waiting> waiting) {
        List<Waiting> submitted = new ArrayList<>();
        for (Point point = points.last(); point != null; point = point == first ? null : point.previous()) {
            submitted.addAll(point.submitted != null ? point.submitted : StepCommands.without(waiting, point.waiting));
        }
        return submitted;
    }

    public boolean redo() {
        if (futures.undone().isEmpty()) {
            return false;
        }
        forks.recordProgress();
        Future future = futures.undone().peek();
        if (future == null) {
            return false;
        }
        Future root = future.root();
        long fork = root.copy.first();
        Failures failures = new Failures();
        Label leaving =
                forks.keepsAll && !root.detached && fork < line.ticks().newest() ? forks.labelOfCut(fork) : null;
        Future entered = forks.reach(future, leaving, false, failures);
        if (entered == future) {
            commands.restore(future.waiting, future.leftWaiting);
        }
        if (entered != null) {
            forks.fitAll();
        }
        long target = line.ticks().beside(future.redoTick, 0); // the oldest, if that has been evicted
        if (entered == future && target < line.ticks().newest()) {
            failures.run(() -> mover.moveTo(target));
            Point point = points.floor(target);
            if (point != null && point.submitted != null && point.lastTick == target) {
                commands.lend(point.waitingAt(line.path().at(target)), target);
            }
        }
        failures.throwFirst();
        return true;
    }
}
