package dev.offstage.history.internal.keyframe;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.history.internal.keyframe.Keyframe.Kind;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.timeline.Recording;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the game as it plays: times its steps, finds the edits between them, and takes keyframes. All that is pending
 * until the next record puts it in the journal, and a move drops it.
 */
@SuppressWarnings("ReferenceEquality")
final class LiveRecorder implements InputLog.Listener {
    /** After each step, a keyframe is packed by so many rows more. */
    private static final int ROWS_PER_STEP = 8192;

    final KeyframeTrack pending = new KeyframeTrack();

    private final Recording recording;
    private final KeyframeTrack journal;
    private final KeyframeSpacing spacing;

    /** Null while nothing is recorded. */
    private @Nullable EditFinder finder;

    /** The record that the world went on from, and the head when it was last known to be unedited. */
    private @Nullable Moment base;

    private @Nullable InputEntry known;
    private @Nullable EditedRows lastPatch;

    /** Whether something has happened that no run can repeat, so that a new start is needed. */
    private boolean lost;

    private boolean inStep;
    private long tickBefore;
    private long nanosBefore;
    private long work;
    private long stateBytes;

    LiveRecorder(Recording recording, KeyframeTrack journal, KeyframeSpacing spacing) {
        this.recording = recording;
        this.journal = journal;
        this.spacing = spacing;
        recording.input().addListener(this);
    }

    private boolean isFollowing() {
        return base != null && !recording.activity().isResimulating();
    }

    @Override
    public void beforeChange() {
        if (isFollowing()) {
            catchUpIfPossible(true);
            inStep = true;
            known = recording.input().head();
            tickBefore = recording.now();
            nanosBefore = System.nanoTime();
        }
    }

    @Override
    public void afterChange() {
        if (isFollowing()) {
            work += inStep ? spacing.ofStep(recording.now() - tickBefore, System.nanoTime() - nanosBefore) : 0;
            lost |= hasBrokenOff();
            inStep = false;
            reset();
            packSome();
        }
    }

    private boolean hasBrokenOff() {
        for (InputEntry entry = recording.input().head(); entry != null && entry != known; entry = entry.parent()) {
            if (!entry.isRepeatable()) {
                return true;
            }
        }
        return false;
    }

    private void packSome() {
        long start = System.nanoTime();
        if (recording.packedImages().packSome(ROWS_PER_STEP)) {
            spacing.spent(System.nanoTime() - start);
        }
    }

    /** Takes the world as it is for unedited. A value that cannot be read is left for the next record to refuse. */
    void reset() {
        known = recording.input().head();
        try {
            if (finder != null) {
                finder.reset();
            }
        } catch (OffstageException unreadable) {
            lost = true;
        }
    }

    /** @param mayTakeKeyframe whether to take one if it is due and the world has left the record, as in a long sleep */
    void catchUpIfPossible(boolean mayTakeKeyframe) {
        try {
            if (isFollowing() && !recording.engine().isTorn(recording.block())) {
                catchUp();
                if (mayTakeKeyframe && isDue() && pending.size() == 0 && recording.now() != recording.cursor()) {
                    take(recording.engine()::freeze, Kind.SHORTCUT);
                }
            }
        } catch (OffstageException unreadable) {
            lost = true;
        }
    }

    /** Notes what has been done to the world since the last step. */
    private void catchUp() {
        InputLog input = recording.input();
        if (finder == null) {
            return;
        } else if (lost || inStep) {
            input.changedOtherwise();
            take(recording.engine()::freeze, Kind.START);
            lost = false;
            inStep = false;
            reset();
            return;
        }
        recording.entities().settle();
        EditedRows patch = finder.find(input.head() != known);
        if (!patch.isEmpty()) {
            if (input.head() == known) {
                input.changedOtherwise();
            }
            keep(patch);
        }
        known = input.head();
    }

    private void keep(EditedRows patch) {
        patch.weigh(lastPatch);
        lastPatch = patch;
        pending.add(Moment.ofWorld(recording), patch);
        IdentityHashMap<Object, Integer> objects = patch.countObjects();
        if (!objects.isEmpty()) {
            FrozenImage image = recording.engine().freeze();
            if (EditedRows.isAnyHeldElsewhere(objects, image)) {
                take(() -> image, Kind.AFTER_EDIT);
            }
        }
    }

    private boolean isDue() {
        Keyframe last = pending.size() > 0 || base == null ? pending.last() : journal.get(journal.floor(base));
        return work - last.work() >= spacing.betweenKeyframes();
    }

    private void take(Supplier<FrozenImage> freezing, Kind kind) {
        long start = System.nanoTime();
        FrozenImage image = freezing.get();
        stateBytes = image.bytes();
        pending.add(
                new Keyframe(Moment.ofWorld(recording), recording.packedImages().add(image), work, kind));
        spacing.endKeyframe();
        spacing.spent(System.nanoTime() - start);
    }

    /** Brings what is pending up to the world as it is, for a record. */
    void prepareRecord() {
        if (base == null) {
            finder = new EditFinder(recording);
            finder.reset();
            pending.clear();
            take(recording.engine()::freeze, Kind.START);
            recording.packedImages().packSome(Integer.MAX_VALUE);
            known = recording.input().head();
            return;
        } else if (isFollowing()) {
            if (inStep && recording.input().isEndingTick()) {
                afterChange(); // the game records in an action after the tick, which has not been cut short
            }
            catchUp();
        } else {
            work += spacing.ofTicks(recording.now() - base.tick());
            reset();
            packSome();
        }
        if (isDue()) {
            take(recording.engine()::freeze, Kind.SHORTCUT);
        }
    }

    /** The world has been recorded. */
    void commit() {
        Moment from = base;
        Moment here = Moment.ofWorld(recording);
        if (from != null) {
            journal.cut(from::isBefore);
        }
        if (pending.size() > 0
                && (pending.get(0).kind() == Kind.START
                        || pending.get(0).place().isBefore(here))) {
            recording.sideLogs().forEach(SideLog::pinNext);
        }
        journal.addAll(pending, place -> true);
        pending.clear();
        base = here;
    }

    /** The world is about to be put at a record. If that throws, there is no telling what it has been left with. */
    void leaveFor(Moment place) {
        pending.clear();
        work = place.tick() > journal.last().place().tick() ? workNear(place) : journal.workAt(place);
        base = place;
        inStep = false;
        lost = true;
    }

    private long workNear(Moment place) {
        Keyframe last = journal.last();
        return last.work() + spacing.ofTicks(place.tick() - last.place().tick());
    }

    void arrived() {
        lost = false;
        reset();
    }

    /** Whether the world is where its input and the pending edits lead. */
    boolean isRepeatable() {
        return !lost && !inStep;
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
        lastPatch = null;
        lost = false;
        inStep = false;
        work = 0;
    }
}
