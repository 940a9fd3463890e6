package dev.offstage.history.internal.keyframe;

import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.internal.timeline.States;
import java.util.ArrayList;
import java.util.List;

/**
 * Shares the byte budget out. The window's part is kept free for it, events get a part, and keyframes what is left. When
 * thinning them no longer helps, the oldest ticks go.
 */
final class KeyframeBudget {
    /** Beside its image of the world, the window gets one part in so many of the budget. */
    private static final int WINDOW_SHARE = 5;

    private static final int EVENT_SHARE = 8;

    /** Fewer are not thinned, and more are whatever the budget. */
    private static final int LEAST_KEYFRAMES = 8;

    private static final int MOST_KEYFRAMES = 512;
    private static final long[] NO_TICKS = {};

    /** The keyframes and edits of a stretch that is set aside. An undo point has none: it is a place on the timeline. */
    final class Branch implements States.Copy {
        final KeyframeTrack journal;

        private Branch(KeyframeTrack journal) {
            this.journal = journal;
        }

        @Override
        public long bytes() {
            return journal.bytes();
        }

        @Override
        public void release() {
            if (journal.size() > 0) {
                branches.remove(journal);
                journal.clear();
            }
        }
    }

    private final Recording recording;
    private final KeyframeTrack journal;
    private final LiveRecorder live;
    private final List<KeyframeTrack> branches = new ArrayList<>();

    KeyframeBudget(Recording recording, KeyframeTrack journal, LiveRecorder live) {
        this.recording = recording;
        this.journal = journal;
        this.live = live;
    }

    Branch branch(KeyframeTrack own) {
        if (own.size() > 0) {
            branches.add(own);
        }
        return new Branch(own);
    }

    long forWindow() {
        return live.stateBytes() + recording.budget().forContent() / WINDOW_SHARE;
    }

    /** It has to hold the window, a keyframe, and what finds edits. */
    void requireRoom() {
        long needed = (2 * live.stateBytes() + live.bytes()) * 3 / 2;
        if (needed > recording.budget().forContent()) {
            if (recording.ticks().size() == 0) {
                live.clear();
            }
            throw recording.budget().tooSmallFor(needed);
        }
    }

    private boolean isExceeded() {
        return journal.bytes() + live.bytes() + forWindow() > recording.budget().forStates();
    }

    /** Forgets the events that can be had again, and thins the keyframes, as far as need be. */
    void thin() {
        List<SideLog> logs = recording.sideLogs();
        for (int i = 0; i < logs.size(); i++) {
            logs.get(i).fit(recording.budget().forContent() / EVENT_SHARE / logs.size());
        }
        while ((isExceeded() || journal.size() > MOST_KEYFRAMES) && thinOne(NO_TICKS)) {
            // The condition has dropped one.
        }
    }

    /**
     * Makes room for the keyframes that a run has left. No tick may go between two records, so there is no least number.
     *
     * @param spared ticks that are about to be read
     */
    void thinAfterRun(long... spared) {
        recording.packedImages().packSome(Integer.MAX_VALUE);
        while (isExceeded() && (thinOne(spared) || journal.thin(live.work(), spared))) {
            // The condition has dropped one.
        }
    }

    /** From a branch, if one has more than a quarter as many as the timeline. */
    private boolean thinOne(long[] spared) {
        for (KeyframeTrack branch : branches) {
            if (isExceeded()
                    && branch.size() > journal.size() / 4
                    && branch.thin(branch.last().work(), NO_TICKS)) {
                return true;
            }
        }
        return journal.size() > LEAST_KEYFRAMES && journal.thin(live.work(), spared);
    }

    /**
     * Gets within the budget, with the world at the newest record.
     *
     * @param seal gives that record a keyframe
     */
    void fit(Runnable seal) {
        thin();
        Ticks ticks = recording.ticks();
        while (isExceeded() && (ticks.size() > 1 || recording.budget().dropAside())) {
            if (journal.size() == 1) {
                seal.run();
            }
            Moment start = journal.get(Math.min(1, journal.size() - 1)).place();
            long kept = ticks.beside(start.tick(), 0);
            recording
                    .budget()
                    .giveUp(Math.max(
                            1,
                            ticks.floor(kept)
                                    + (Moment.ofRecord(recording, kept).isBefore(start) ? 1 : 0)));
        }
    }
}
