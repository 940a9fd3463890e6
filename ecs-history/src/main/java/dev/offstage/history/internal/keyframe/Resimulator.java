package dev.offstage.history.internal.keyframe;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.history.internal.keyframe.WindowFill.Wish;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.Detour;
import dev.offstage.history.internal.timeline.Recording;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the game is run again for: a keyframe, a window, or forgotten events. A run that fails leaves the world as it was,
 * and keeps nothing.
 */
final class Resimulator {
    private final Recording recording;
    private final StateEngine engine;
    private final KeyframeTrack journal;
    private final LiveRecorder live;
    private final Window window;
    private final KeyframeSpacing spacing;

    Resimulator(Recording recording, KeyframeTrack journal, LiveRecorder live, Window window, KeyframeSpacing spacing) {
        this.recording = recording;
        this.journal = journal;
        this.live = live;
        this.window = window;
        this.spacing = spacing;
        engine = recording.engine();
    }

    /** Makes sure that the newest record has a keyframe, for runs to end at. */
    void seal() {
        long newest = recording.ticks().newest();
        Moment tip = Moment.ofRecord(recording, newest);
        if (journal.at(tip) != null) {
            return;
        }
        long work = journal.last().work()
                + spacing.ofTicks(newest - journal.last().place().tick());
        if (window.has(newest)) {
            journal.add(Keyframe.shortcut(recording, tip, window.log().freeze(newest), work));
            return;
        }
        live.catchUpIfPossible(false);
        Moment here = Moment.ofWorld(recording);
        boolean whole = live.isRepeatable() && !recording.isAdrift();
        if (whole && here.equals(tip)) {
            journal.add(Keyframe.shortcut(recording, tip, engine.freeze(), work));
            return;
        }
        // The world has gone on unrecorded, and is all that a run to the record can be compared with.
        KeyframeTrack longer =
                new KeyframeTrack().addAll(journal, place -> true).addAll(live.pending, place -> whole);
        try {
            if (whole) {
                longer.add(Keyframe.shortcut(recording, here, engine.freeze(), work));
                recording.path().follow(here.head());
            }
            keyframeAt(tip, longer, work, true);
        } finally {
            recording.path().follow(tip.head());
            longer.clear();
        }
    }

    /** Makes sure of a keyframe at a place. Unless it comes back, the caller has to put the world somewhere. */
    Keyframe keyframeAt(Moment place, boolean comeBack) {
        if (journal.at(place) == null) {
            seal();
        }
        if (journal.at(place) == null) {
            keyframeAt(place, journal, journal.workAt(place), comeBack);
        }
        return journal.get(journal.floor(place));
    }

    private void keyframeAt(Moment wanted, KeyframeTrack through, long work, boolean comeBack) {
        run(comeBack, found -> {
            KeyframeRun.Visitor visitor = new KeyframeRun.Visitor() {
                @Override
                public Moment end() {
                    return wanted;
                }

                @Override
                public void at(Moment place, boolean record) {
                    if (place.equals(wanted)) {
                        found.add(Keyframe.shortcut(recording, place, engine.freeze(), work));
                    }
                }
            };
            new KeyframeRun(recording, through, wanted, visitor).run();
        });
    }

    /**
     * Runs a range of kept ticks again, so that the side logs have them.
     *
     * @param wish a window to fill on the way, which ends the range if it gets full
     */
    void fill(long from, long to, @Nullable Wish wish, boolean comeBack) {
        seal();
        Ticks ticks = recording.ticks();
        long forgotten = firstForgotten(from, to);
        long first = Math.min(wish == null ? to : wish.from(), forgotten > to ? to : ticks.beside(forgotten - 1, 0));
        boolean finished = false;
        try {
            WindowFill filling = new WindowFill(
                    recording, journal, first, to, forgotten <= to ? recording.sideLogs() : List.of(), wish);
            run(comeBack, found -> filling.run(found, spacing.betweenKeyframes()));
            finished = true;
        } finally {
            if (!finished && wish != null) {
                window.close();
            }
        }
    }

    long firstForgotten(long from, long to) {
        long first = Long.MAX_VALUE;
        for (int i = 0; i < recording.sideLogs().size(); i++) {
            first = Math.min(first, recording.sideLogs().get(i).firstForgotten(from, to));
        }
        return first;
    }

    /** @param job gets a journal for the keyframes that it finds */
    private void run(boolean comeBack, Consumer<KeyframeTrack> job) {
        KeyframeTrack found = new KeyframeTrack();
        live.catchUpIfPossible(false);
        boolean astray = isAstray();
        try (Detour detour = new Detour(recording)) {
            FrozenImage start = freezeIfPossible();
            boolean finished = false;
            try {
                passFork(astray);
                job.accept(found);
                finished = true;
                journal.addAll(found, place -> true);
            } finally {
                found.clear();
                if (start != null && (comeBack || !finished)) {
                    detour.endTicking();
                    passFork(astray);
                    engine.restore(start);
                }
            }
        }
    }

    /** A tick that threw may have left a value that cannot be read, and a seek has to work all the more. */
    private @Nullable FrozenImage freezeIfPossible() {
        try {
            return engine.freeze();
        } catch (OffstageException unreadable) {
            if (live.isRepeatable() && recording.isAtRecord()) {
                throw unreadable;
            }
            return null;
        }
    }

    /** Whether the world has gone on from the past in its own way, so that its new entities may have the ids of others. */
    boolean isAstray() {
        return recording.cursor() < recording.ticks().newest() && !recording.isAtRecord();
    }

    void passFork(boolean astray) {
        if (astray) {
            engine.restore(journal.get(journal.floor(Moment.ofRecord(recording, recording.cursor())))
                    .image()
                    .unpack());
        }
    }
}
