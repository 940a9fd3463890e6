package dev.offstage.history.internal.keyframe;

import com.artemis.World;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.EditedRows;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.history.internal.keyframe.Keyframe.Kind;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.Ticks;
import org.jspecify.annotations.Nullable;

/** One run from a keyframe, through a range of moments, to the keyframe that confirms them. The caller takes its ticks back. */
final class KeyframeRun {
    /** Is shown the world at each record and each edit of the run, before anything is confirmed. */
    interface Visitor {
        /** The last moment that it wants to see. That may come closer during the run. */
        Moment end();

        /** The world is at a moment, which may be a kept tick's record. */
        void at(Moment moment, boolean record);

        /** The run leaves out the ticks up to the next record. */
        default void leaps() {}
    }

    private final Line line;
    private final StateEngine engine;
    private final InputLog input;
    private final World world;
    private final KeyframeTrack track;
    private final Visitor visitor;
    private InputRunner runner;

    /** The index of the last keyframe that it has passed. */
    private int passed;

    /** Puts the world at the last keyframe at or before the start. */
    KeyframeRun(Kernel kernel, Line line, KeyframeTrack track, Moment start, Visitor visitor) {
        this.line = line;
        this.track = track;
        this.visitor = visitor;
        engine = kernel.engine();
        input = kernel.input();
        world = kernel.entities().world();
        passed = track.floor(start);
        runner = restore(track.get(passed), track.get(passed).image().unpack());
    }

    private InputRunner restore(Keyframe keyframe, FrozenImage image) {
        InputEntry head = keyframe.moment().head();
        engine.restoreKeyframe(image);
        input.moveTo(head);
        if (!Float.isNaN(head.delta())) {
            world.setDelta(head.delta());
        }
        return input.runner(line.path().after(head), world::process);
    }

    void run() {
        for (Moment here = line.here(); ; here = line.here()) {
            Keyframe next = next();
            if (next != null && next.moment().equals(here)) {
                confirm(next);
                next = next();
            }
            Moment record = recordFrom(here);
            visitor.at(here, here.equals(record));
            Moment end = visitor.end();
            boolean confirmed = here.equals(track.get(passed).moment()) || next == null || next.kind() == Kind.START;
            if (!here.isBefore(end) && confirmed) {
                return;
            }
            Moment stop = here.equals(record) ? recordAfter(here.tick()) : record;
            if (next != null && canLeap(here, stop, next)) {
                visitor.leaps();
                runner = restore(track.get(++passed), next.image().unpack());
            } else {
                step(Math.min(
                        stop == null ? end.tick() : stop.tick(),
                        next == null ? end.tick() : next.moment().tick()));
            }
        }
    }

    private @Nullable Keyframe next() {
        return passed + 1 < track.size() ? track.get(passed + 1) : null;
    }

    /** The first record at or after a moment. */
    private @Nullable Moment recordFrom(Moment here) {
        Moment own = line.ticks().contains(here.tick()) ? line.recordOf(here.tick()) : null;
        return own != null && !own.isBefore(here) ? own : recordAfter(here.tick());
    }

    private @Nullable Moment recordAfter(long tick) {
        Ticks ticks = line.ticks();
        int index = ticks.floor(tick) + 1;
        return index < ticks.size() ? line.recordOf(ticks.tick(index)) : null;
    }

    /** Whether the way to the next keyframe has nothing to see, and either cannot be run or is the rest of a long sleep. */
    private boolean canLeap(Moment here, @Nullable Moment nextRecord, Keyframe next) {
        boolean inGap = here.equals(track.get(passed).moment()) && !line.ticks().contains(here.tick());
        return (next.kind() == Kind.START || (inGap && !visitor.end().isBefore(next.moment())))
                && (nextRecord == null || !nextRecord.isBefore(next.moment()));
    }

    private void confirm(Keyframe keyframe) {
        FrozenImage recorded = keyframe.image().unpack();
        long from = track.get(passed++).moment().tick();
        DesyncCheck.refuse(
                engine.model(),
                recorded,
                engine.keyframe(),
                from,
                keyframe.moment().tick());
        if (keyframe.kind() == Kind.AFTER_EDIT) {
            runner = restore(keyframe, recorded);
        }
    }

    /** Makes the next edit, or runs a tick and jumps over the idle ones that follow, up to a limit. */
    private void step(long limit) {
        if (runner.isBlocked()) {
            runner.skip();
            writeOutcome();
        } else if (runner.skipTrace()) {
            writeOutcome();
        } else if (!runner.edit()) {
            runner.leap(limit);
        }
    }

    private void writeOutcome() {
        if (input.head().outcome() instanceof EditedRows edit) {
            engine.restoreKeyframe(edit.applyTo(engine.keyframe()));
        }
    }
}
