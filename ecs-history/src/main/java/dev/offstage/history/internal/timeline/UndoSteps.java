package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputLog.Waiting;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.timeline.Forks.Guard;
import dev.offstage.history.internal.timeline.UndoPoints.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the steps that can be undone. Each gets an undo point if it changes something, and is taken back if it throws. */
@SuppressWarnings("ReferenceEquality")
public final class UndoSteps {
    /** What a step's changes are told by: an image of the world, or in a large one, history's count of changes. */
    private record Start(@Nullable FrozenImage image, long changes) {}

    private final IdBlock block;
    private final Recorder recorder;
    private final Mover mover;
    private final Retention retention;
    private final Splicer splicer;
    private final Forks forks;
    private final Line line;
    private final StateEngine engine;
    private final InputLog input;
    private final World world;
    private boolean inStep;

    UndoSteps(
            Kernel kernel,
            Line line,
            Recorder recorder,
            Mover mover,
            Splicer splicer,
            Retention retention,
            Forks forks) {
        this.line = line;
        this.recorder = recorder;
        this.mover = mover;
        this.splicer = splicer;
        this.retention = retention;
        this.forks = forks;
        block = kernel.entities().allocator().main();
        engine = kernel.engine();
        input = kernel.input();
        world = kernel.entities().world();
    }

    /** Records, and marks the world as it is. Within a step it only records. */
    public void mark(String name) {
        recorder.recordWithoutEvicting();
        if (!inStep) {
            addPoint(name, forks.commands.waiting());
            forks.forgetRedo();
        }
        retention.enforce();
    }

    /** Makes a point again, on a corrected past that has just been recorded. */
    void repeatPoint(Point old) {
        Point point = addPoint(old.name, old.waiting);
        point.submitted = old.submitted;
        point.lastTick = old.lastTick;
    }

    /** Marks the world, which has just been recorded. */
    private Point addPoint(String name, List<Waiting> waiting) {
        Point point = forks.points.make(name, copyWorld(splicer.sparesImage() ? null : engine.keyframe()), waiting);
        forks.points.add(point);
        forks.points.release(point);
        return point;
    }

    private CopiedTicks copyWorld(@Nullable FrozenImage image) {
        recorder.closeEntry();
        return splicer.copyWorld(image);
    }

    /** Runs a step, and records it. Within another, it is part of that one. */
    public void run(String name, Runnable edit) {
        boolean inPast = line.isInPast();
        if (inPast) { // A record would drop the future, which a step that fails or does nothing has to leave.
            engine.requireWhole(block, "mark an undo point");
            recorder.noteEdits();
        } else {
            recorder.recordWithoutEvicting();
        }
        Start before = new Start(!inPast && splicer.sparesImage() ? null : engine.keyframe(), splicer.changes());
        float delta = world.delta;
        Point point = forks.points.make(name, copyWorld(before.image), forks.commands.waiting());
        point.unrecordedEvents = inPast ? splicer.rememberUnrecordedEvents() : null;
        Runnable putCommandsBack = forks.commands.remember();
        Guard guard = forks.guard();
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
                putCommandsBack.run();
                world.setDelta(delta);
            } catch (Throwable again) {
                suppress(failure, again);
            }
            throw failure;
        } finally {
            inStep = nested;
            forks.unguard(guard);
            forks.points.release(point);
            if (!nested) {
                retention.enforceIfAtPresent();
            }
        }
    }

    private void finish(Point point, Guard guard, Start before) {
        point.submitted = StepCommands.without(forks.commands.waiting(), point.waiting);
        point.lastTick = Math.max(point.tick(), line.now());
        boolean changed = hasChanged(before, guard) || !point.submitted.isEmpty();
        if (!guard.recorded) {
            forks.unguard(guard); // A record is refused before it cuts anything.
        }
        if (changed || !line.isInPast()) {
            recorder.recordWithoutEvicting(true);
        }
        if (changed && canReturnTo(point)) {
            forks.points.add(point);
            forks.forgetRedo();
        }
    }

    private boolean hasChanged(Start before, Guard guard) {
        return before.image != null
                ? !engine.keyframe().hasSameRowsAs(before.image)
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
        recorder.requireAtRest("take a step back");
        forks.putBack(guard);
        if (point.isForgotten()) {
            return;
        } else if (!inPast
                && (guard.recorded || (before.image == null && hasChanged(before, guard)))
                && canReturnTo(point)) {
            forks.cutBackTo(point);
        } else if (!line.ticks().contains(point.tick())) {
            return;
        } else if (guard.moved) {
            mover.moveTo(point.tick());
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
}
