package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputLog.Waiting;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.timeline.Branches.Guard;
import dev.offstage.history.internal.timeline.UndoPoints.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the steps that can be undone. Each gets an undo point if it changes something, and is taken back if it throws. */
@SuppressWarnings("ReferenceEquality")
public final class UndoSteps {
    /** What a step's changes are told by: an image of the world, or in a large one, history's count of changes. */
    private record Start(@Nullable FrozenImage image, long changes) {}

    private final Recording recording;
    private final Splicer splicer;
    private final Branches branches;
    private final Line line;
    private final StateEngine engine;
    private final InputLog input;
    private final World world;
    private boolean inStep;

    public UndoSteps(Kernel kernel, Recording recording, Branches branches) {
        this.recording = recording;
        this.branches = branches;
        line = recording.line();
        splicer = recording.splicer();
        engine = kernel.engine();
        input = kernel.input();
        world = kernel.entities().world();
    }

    /** Records, and marks the world as it is. Within a step it only records. */
    public void mark(String name) {
        recording.recordWithoutEvicting();
        if (!inStep) {
            addPoint(name, branches.commands.waiting());
            branches.forgetRedo();
        }
        recording.retention().enforce();
    }

    /** Makes a point again, on a corrected past that has just been recorded. */
    void repeatPoint(Point old) {
        Point point = addPoint(old.name, old.waiting);
        point.submitted = old.submitted;
        point.lastTick = old.lastTick;
    }

    /** Marks the world, which has just been recorded. */
    private Point addPoint(String name, List<Waiting> waiting) {
        Point point = branches.points.make(
                name, recording.copyWorld(splicer.sparesImage() ? null : engine.keyframe()), waiting);
        branches.points.add(point);
        branches.points.release(point);
        return point;
    }

    /** Runs a step, and records it. Within another, it is part of that one. */
    public void run(String name, Runnable edit) {
        boolean inPast = line.isInPast();
        if (inPast) { // A record would drop the future, which a step that fails or does nothing has to leave.
            engine.requireWhole(recording.block(), "mark an undo point");
            recording.noteEdits();
        } else {
            recording.recordWithoutEvicting();
        }
        Start before = new Start(!inPast && splicer.sparesImage() ? null : engine.keyframe(), splicer.changes());
        float delta = world.delta;
        Point point = branches.points.make(name, recording.copyWorld(before.image), branches.commands.waiting());
        point.unrecordedEvents = inPast ? splicer.rememberUnrecordedEvents() : null;
        Guard guard = branches.guard();
        boolean nested = inStep;
        inStep = true;
        try {
            edit.run();
            if (!nested) {
                finish(point, guard, before);
            }
        } catch (Throwable failure) {
            try {
                takeBack(point, guard, before, inPast);
                input.setWaiting(point.waiting);
                world.setDelta(delta);
            } catch (Throwable again) {
                suppress(failure, again);
            }
            throw failure;
        } finally {
            inStep = nested;
            branches.unguard(guard);
            branches.points.release(point);
            if (!nested) {
                recording.retention().enforceIfAtPresent();
            }
        }
    }

    private void finish(Point point, Guard guard, Start before) {
        point.submitted = UndoneCommands.without(branches.commands.waiting(), point.waiting);
        point.lastTick = Math.max(point.tick(), line.now());
        boolean changed = hasChanged(before, guard) || !point.submitted.isEmpty();
        if (!guard.recorded) {
            branches.unguard(guard); // A record is refused before it cuts anything.
        }
        if (changed || !line.isInPast()) {
            recording.recordWithoutEvicting(true);
        }
        if (changed && canReturnTo(point)) {
            branches.points.add(point);
            branches.forgetRedo();
        }
    }

    private boolean hasChanged(Start before, Guard guard) {
        return before.image != null
                ? !hasSameRows(before.image, engine.keyframe())
                : guard.moved || splicer.changes() != before.changes;
    }

    /** False if the step has cleared the timeline, evicted what the point needs, or replaced the past that led to it. */
    private boolean canReturnTo(Point point) {
        return !point.isForgotten()
                && (line.contains(point.copy.end())
                        || (point.copy.isStandalone()
                                && point.tick() <= line.ticks().oldest()));
    }

    private void takeBack(Point point, Guard guard, Start before, boolean inPast) {
        recording.requireAtRest("take a step back");
        branches.putBack(guard);
        if (point.isForgotten()) {
            return;
        } else if (!inPast
                && (guard.recorded || (before.image == null && hasChanged(before, guard)))
                && canReturnTo(point)) {
            branches.cutBackTo(point);
        } else if (!line.ticks().contains(point.tick())) {
            return;
        } else if (guard.moved) {
            recording.moveTo(point.tick());
        }
        splicer.turnBack(before.image, point.copy.end(), guard.moved, input);
        if (point.unrecordedEvents != null) {
            point.unrecordedEvents.run();
        }
    }

    /** Keeps what was thrown while cleaning up after a failure, which may be that very exception. */
    static void suppress(Throwable failure, Throwable again) {
        if (again != failure) {
            failure.addSuppressed(again);
        }
    }

    /** Objects count by identity, so that a step which only swaps two equal ones can be undone as well. */
    private static boolean hasSameRows(FrozenImage before, FrozenImage after) {
        for (Table table : after.tables()) {
            List<Rows> was = before.pages(table);
            List<Rows> is = after.pages(table);
            for (int page = 0; page < is.size(); page++) {
                Rows left = page < was.size() ? was.get(page) : new Rows(table, 0);
                Rows right = is.get(page);
                for (int row = 0; left != right && row < Math.max(left.capacity(), right.capacity()); row++) {
                    if (!left.same(row, right, row)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
