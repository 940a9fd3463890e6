package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.Rerun;
import dev.offstage.history.internal.keyframe.Keyframe.Kind;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.Recording;
import org.jspecify.annotations.Nullable;

/** One run from a keyframe, through a range of places, to the keyframe that confirms them. It is made in a detour. */
final class KeyframeRun {
    /** Is shown the world at each record and each edit of the run, before anything is confirmed. */
    interface Visitor {
        /** The last place that it wants to see. That may come closer during the run. */
        Moment end();

        /** The world is at a place, which may be a kept tick's record. */
        void at(Moment place, boolean record);

        /** The run leaves out the ticks up to the next record. */
        default void leaps() {}
    }

    private final Recording recording;
    private final StateEngine engine;
    private final KeyframeTrack journal;
    private final Visitor visitor;
    private Rerun rerun;

    /** The index of the last keyframe that it has passed. */
    private int passed;

    /** Puts the world at the last keyframe at or before the start. */
    KeyframeRun(Recording recording, KeyframeTrack journal, Moment start, Visitor visitor) {
        this.recording = recording;
        this.journal = journal;
        this.visitor = visitor;
        engine = recording.engine();
        passed = journal.floor(start);
        rerun = restore(journal.get(passed), journal.get(passed).image().unpack());
    }

    private Rerun restore(Keyframe keyframe, FrozenImage image) {
        InputEntry head = keyframe.place().head();
        engine.restore(image);
        recording.input().moveTo(head);
        if (!Float.isNaN(head.delta())) {
            recording.entities().world().setDelta(head.delta());
        }
        return recording
                .input()
                .rerun(recording.path().after(head), recording.entities().world()::process);
    }

    void run() {
        for (Moment here = Moment.ofWorld(recording); ; here = Moment.ofWorld(recording)) {
            Keyframe next = next();
            if (next != null && next.place().equals(here)) {
                confirm(next);
                next = next();
            }
            Moment record = recordFrom(here);
            visitor.at(here, here.equals(record));
            Moment end = visitor.end();
            boolean confirmed = here.equals(journal.get(passed).place()) || next == null || next.kind() == Kind.START;
            if (!here.isBefore(end) && confirmed) {
                return;
            }
            Moment stop = here.equals(record) ? recordAfter(here.tick()) : record;
            if (next != null && canLeap(here, stop, next)) {
                visitor.leaps();
                rerun = restore(journal.get(++passed), next.image().unpack());
            } else {
                step(Math.min(
                        stop == null ? end.tick() : stop.tick(),
                        next == null ? end.tick() : next.place().tick()));
            }
        }
    }

    private @Nullable Keyframe next() {
        return passed + 1 < journal.size() ? journal.get(passed + 1) : null;
    }

    /** The first record at or after a place. */
    private @Nullable Moment recordFrom(Moment here) {
        Moment own = recording.ticks().contains(here.tick()) ? Moment.ofRecord(recording, here.tick()) : null;
        return own != null && !own.isBefore(here) ? own : recordAfter(here.tick());
    }

    private @Nullable Moment recordAfter(long tick) {
        Ticks ticks = recording.ticks();
        int index = ticks.floor(tick) + 1;
        return index < ticks.size() ? Moment.ofRecord(recording, ticks.tick(index)) : null;
    }

    /** Whether the way to the next keyframe has nothing to see, and either cannot be run or is the rest of a long sleep. */
    private boolean canLeap(Moment here, @Nullable Moment nextRecord, Keyframe next) {
        boolean inGap =
                here.equals(journal.get(passed).place()) && !recording.ticks().contains(here.tick());
        return (next.kind() == Kind.START || (inGap && !visitor.end().isBefore(next.place())))
                && (nextRecord == null || !nextRecord.isBefore(next.place()));
    }

    private void confirm(Keyframe keyframe) {
        FrozenImage recorded = keyframe.image().unpack();
        long from = journal.get(passed++).place().tick();
        DesyncCheck.refuse(
                recording.model(),
                recorded,
                engine.freeze(),
                from,
                keyframe.place().tick());
        if (keyframe.kind() == Kind.AFTER_EDIT) {
            rerun = restore(keyframe, recorded);
        }
    }

    /** Makes the next edit, or runs a tick and jumps over the idle ones that follow, up to a limit. */
    private void step(long limit) {
        if (rerun.isBlocked()) {
            rerun.skip();
            EditedRows patch = journal.patchOf(recording.input().head());
            if (patch != null) {
                engine.restore(patch.applyTo(engine.freeze()));
            }
        } else if (!rerun.edit()) {
            rerun.leap(limit);
        }
    }
}
