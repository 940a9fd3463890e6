package dev.offstage.history.internal.keyframe;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.EditFinder;
import dev.offstage.core.internal.input.EditedRows;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the game as it plays: times its ticks and commands, finds the edits between them, and takes keyframes. Those
 * are pending until the next record puts them on the track, and a move drops them.
 */
@SuppressWarnings("ReferenceEquality")
final class LiveRecorder implements InputLog.Listener {
    /** After each tick or command, a keyframe is packed by so many rows more. */
    private static final int ROWS_PER_STEP = 8192;

    /** A world of more bytes takes longer to copy than a frame can spare. */
    static final int LARGE_STATE = 1 << 20;

    private static final long NANOS_PER_SLICE = 2_500_000;

    /** Whether a run could lead to the world as it is. */
    private enum State {
        /** It could, with the input, and whatever the finder finds next. */
        FOLLOWING,
        /** A tick or a command has begun. Between ticks, that means that it threw. */
        IN_STEP,
        /** Something has happened that no run can repeat, so the track needs a new start. */
        LOST
    }

    final KeyframeTrack pending = new KeyframeTrack();
    private final Entities entities;
    private final Activity activity;
    private final StateEngine engine;
    private final InputLog input;
    private final Line line;
    private final KeyframeTrack track;
    private final PackedImages packed;
    private final KeyframeSpacing spacing;
    /** Null while nothing is recorded, and while it {@link #hasGivenUp}. */
    private @Nullable EditFinder finder;
    /** The record that the world went on from. */
    private @Nullable Moment base;
    /** The head when the world was last known to be unedited. */
    private @Nullable InputEntry known;

    private @Nullable EditedRows lastEdit;
    private State state = State.FOLLOWING;
    private long tickBefore;
    private long nanosBefore;
    private long work;
    private long stateBytes;
    private long stateBytesAtRecord;
    private long packedAtFirstPending;
    private long changes;
    private int pauses;
    /** The heap that input has taken since a record last had a keyframe. */
    private long inputBytes;

    LiveRecorder(Kernel kernel, Line line, KeyframeTrack track, PackedImages packed, KeyframeSpacing spacing) {
        this.line = line;
        this.track = track;
        this.packed = packed;
        this.spacing = spacing;
        entities = kernel.entities();
        activity = kernel.activity();
        engine = kernel.engine();
        input = kernel.input();
        input.addListener(this);
    }

    private boolean isLive() {
        return base != null && !activity.isResimulating();
    }

    @Override
    public void beforeChange() {
        if (isLive()) {
            catchUpIfPossible(true);
            state = state == State.FOLLOWING ? State.IN_STEP : State.LOST;
            known = input.head();
            tickBefore = line.now();
            nanosBefore = System.nanoTime();
        }
    }

    @Override
    public void afterChange() {
        if (isLive()) {
            if (state == State.IN_STEP) {
                work += spacing.ofStep(line.now() - tickBefore, System.nanoTime() - nanosBefore);
            }
            state = state == State.LOST || hasBrokenOff() ? State.LOST : State.FOLLOWING;
            if (state == State.LOST || line.now() != tickBefore || hasCommandWritten()) {
                changes++;
                takeForUnedited();
            }
            known = input.head();
            packSome();
        }
    }

    private boolean hasCommandWritten() {
        try {
            return !requireNonNull(finder).find().isEmpty(false);
        } catch (OffstageException unreadable) {
            return true;
        }
    }

    /** Grows with every tick, and with every command or direct edit that has written or marked anything. */
    long changes() {
        return changes;
    }

    private boolean hasBrokenOff() {
        for (InputEntry entry = input.head(); entry != null && entry != known; entry = entry.parent()) {
            if (!entry.isRepeatable()) {
                return true;
            }
        }
        return false;
    }

    private void packSome() {
        long start = System.nanoTime();
        if (packed.packSome(ROWS_PER_STEP)) {
            spacing.spent(System.nanoTime() - start);
        }
    }

    /** Has the next search for edits start from the world as it is. An unreadable value is left for a record to refuse. */
    void takeForUnedited() {
        known = input.head();
        try {
            if (engine.isTorn(entities.allocator().main())) {
                state = State.LOST;
            } else if (finder != null) {
                finder.reset();
            }
        } catch (OffstageException unreadable) {
            state = State.LOST;
        }
    }

    /** Adds an entry to the input for any direct edit that has none yet. */
    void noteEdits() {
        if (!line.hasMoveFailed()) { // then the world is near no moment, until it is moved or plays on
            catchUpIfPossible(false);
        }
    }

    void pause() {
        if (pauses++ == 0) {
            noteEdits();
        }
    }

    void resume() {
        if (--pauses == 0) {
            takeForUnedited();
        }
    }

    /** Whether the world is being changed in a way that will be taken back. */
    boolean isPaused() {
        return pauses > 0;
    }

    /** @param mayTakeKeyframe whether to take one if it is due and the world has left the record, as in a long sleep */
    private void catchUpIfPossible(boolean mayTakeKeyframe) {
        if (hasGivenUp() && !line.isInPast()) { // in the past, an undo point may be made without a record
            return;
        }
        try {
            if (isLive() && !engine.isTorn(entities.allocator().main())) {
                catchUp(false, mayTakeKeyframe || !line.isInPast());
                if (mayTakeKeyframe && pending.size() == 0 && line.now() != line.cursor() && isDue(1)) {
                    take(engine::keyframe, Keyframe.Kind.SHORTCUT);
                }
            }
        } catch (OffstageException unreadable) {
            state = State.LOST;
        }
    }

    /**
     * Notes what has been done to the world since the last tick or command.
     *
     * @param keepsTraces whether to keep a write to systems' fields alone. Drawing the past must not count as leaving it
     */
    private void catchUp(boolean undeclaredToo, boolean keepsTraces) {
        if (finder == null || state != State.FOLLOWING) {
            input.changedOtherwise();
            take(engine::freeze, Keyframe.Kind.START);
            changes++;
            arrived();
            return;
        }
        entities.settle();
        EditedRows edit = finder.find();
        if (!edit.isEmpty(undeclaredToo)) {
            if (input.head() == known) {
                input.changedOtherwise();
            }
            keep(edit);
        } else if (keepsTraces && edit.hasMoreThanDraws()) {
            if (input.head() == known) {
                input.traced();
            }
            keep(edit);
        }
        known = input.head();
    }

    private void keep(EditedRows edit) {
        edit.weigh(lastEdit);
        lastEdit = edit;
        input.head().setOutcome(edit);
        changes++;
        IdentityHashMap<Object, Integer> objects = edit.countObjects();
        if (!objects.isEmpty()) {
            FrozenImage image = engine.keyframe();
            if (EditedRows.isAnyHeldElsewhere(objects, image)) {
                take(() -> image, Keyframe.Kind.AFTER_EDIT);
            }
        }
    }

    /** Whether one part in so many of the work between two keyframes has been done since the last. */
    private boolean isDue(int parts) {
        Keyframe last = pending.size() > 0 || base == null ? pending.last() : track.before(base);
        return parts * (work - last.work()) >= spacing.betweenKeyframes();
    }

    /** Counts an undo point, and takes its copy of the world, if it has one, for a keyframe that is half due. */
    void offer(@Nullable FrozenImage image) {
        work += spacing.ofUndoPoint();
        if (image != null && isDue(2)) {
            stateBytes = image.bytes();
            pending.add(Keyframe.shortcut(line.here(), packed.add(image), work));
            spacing.skipKeyframe();
        }
    }

    private void take(Supplier<FrozenImage> freezing, Keyframe.Kind kind) {
        long start = System.nanoTime();
        FrozenImage image = freezing.get();
        stateBytes = image.bytes();
        // Nothing is evicted between records.
        // So once the pending keyframes are large, runs leap over the rest to the latest.
        boolean leap = pending.size() > 0
                && packed.bytes() - packedAtFirstPending > spacing.inputBetweenKeyframes()
                && kind != Keyframe.Kind.SHORTCUT;
        if (leap && pending.last().kind() == Keyframe.Kind.START) {
            pending.cut(pending.last().moment()::equals);
        } else if (pending.size() == 0) {
            packedAtFirstPending = packed.bytes();
        }
        pending.add(new Keyframe(line.here(), packed.add(image), work, leap ? Keyframe.Kind.START : kind));

        spacing.spent(System.nanoTime() - start);
        spacing.endKeyframe();
    }

    /** Brings what is pending up to the world as it is, for a record. */
    void prepareRecord(boolean undeclaredToo) {
        if (base == null) {
            finder = new EditFinder(entities, engine);
            finder.reset();
            pending.clear();
            take(engine::freeze, Keyframe.Kind.START);
            packed.packSome(Integer.MAX_VALUE);
            known = input.head();
            return;
        } else if (isLive()) {
            if (state == State.IN_STEP && input.isEndingTick()) {
                afterChange(); // the game records in an action after the tick, which has not been cut short
            }
            catchUp(undeclaredToo, true);
            requireNonNull(finder).checkAccessMarks();
        } else { // a rollback
            work += spacing.ofTicks(line.now() - base.tick());
            takeForUnedited();
            packSome();
        }
        long unkeyed = inputBytes + inputBytesSince(base.head());
        if ((isDue(1) || unkeyed >= spacing.inputBetweenKeyframes()) && isPrepared()) {
            take(engine::keyframe, Keyframe.Kind.SHORTCUT);
        }
    }

    /**
     * Lets go of all that it has copied from a world whose record was refused for its size. The next record is a new start,
     * so no run needs the large edits since the last, which would push out the ticks before them.
     */
    void giveUp() {
        stateBytes = stateBytesAtRecord;
        if (!isLive()) { // a rollback, which puts the old ticks back
            return;
        }
        long recorded = requireNonNull(base).head().depth();
        for (InputEntry entry = input.head(); entry != null && entry.depth() > recorded; entry = entry.parent()) {
            InputEntry.Outcome edit = entry.outcome();
            if (edit != null
                    && edit.bytes() >= spacing.inputBetweenKeyframes()
                    && !line.path().contains(entry)) {
                entry.setOutcome(null);
            }
        }
        pending.clear();
        finder = null;
        lastEdit = null;
        state = State.LOST;
    }

    /** Whether it has not followed the world since {@link #giveUp}. */
    boolean hasGivenUp() {
        return base != null && finder == null;
    }

    /** Copies some more of a large world for the keyframe that is due, and returns whether that is done. */
    private boolean isPrepared() {
        long start = System.nanoTime();
        boolean more = spacing.isTimed() && stateBytes > LARGE_STATE;
        while (more && System.nanoTime() - start < NANOS_PER_SLICE) {
            more = engine.prepareKeyframe();
        }
        spacing.spent(System.nanoTime() - start);
        return !more;
    }

    /** Puts what is pending on the track, after a record. Returns whether runs will leap to that record's tick. */
    boolean commit() {
        Moment here = line.here();
        if (base != null) {
            track.cut(base::isBefore);
            inputBytes = pending.size() > 0 ? 0 : inputBytes + inputBytesSince(base.head());
        }
        boolean leaps = pending.size() > 0
                && (pending.get(0).kind() == Keyframe.Kind.START
                        || pending.get(0).moment().isBefore(here));
        track.addAll(pending, moment -> true);
        pending.clear();
        base = here;
        stateBytesAtRecord = stateBytes;
        return leaps;
    }

    private long inputBytesSince(InputEntry earlier) {
        long bytes = 0;
        for (InputEntry entry = input.head();
                entry != null && entry.depth() > earlier.depth();
                entry = entry.parent()) {
            bytes += entry.bytes();
        }
        return bytes;
    }

    /** The world is about to be put at a record. Until it has {@link #arrived}, there is no telling what it is like. */
    void leaveFor(Moment record) {
        pending.clear();
        Keyframe last = track.last();
        long ticksAfter = record.tick() - last.moment().tick();
        work = ticksAfter > 0 ? last.work() + spacing.ofTicks(ticksAfter) : track.workAt(record);
        base = record;
        state = State.LOST;
    }

    /** The same for a moment that the world has passed since the last record or move. */
    void turnBackTo(Moment moment) {
        pending.cut(moment::isBefore);
        state = State.LOST;
    }

    void arrived() {
        if (hasGivenUp()) {
            finder = new EditFinder(entities, engine);
        }
        state = State.FOLLOWING;
        takeForUnedited();
    }

    /** Whether the world is where its input leads. */
    boolean isRepeatable() {
        return state == State.FOLLOWING && !engine.isTorn(entities.allocator().main());
    }

    long work() {
        return work;
    }

    /** Heap bytes of an image of the world, as of the last keyframe. */
    long stateBytes() {
        return stateBytes;
    }

    long bytes() {
        return pending.bytes() + (finder == null ? 0 : finder.bytes());
    }

    void clear() {
        pending.clear();
        finder = null;
        base = null;
        lastEdit = null;
        state = State.FOLLOWING;
        work = 0;
        inputBytes = 0;
    }
}
