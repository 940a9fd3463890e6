package dev.offstage.history.internal.keyframe;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets the keyframes of some ticks aside, for an undo point or a branch, and puts such a copy back. */
public final class KeyframeCopies {
    private final StateEngine engine;
    private final Line line;
    private final KeyframeTrack track;
    private final LiveRecorder live;
    private final Resimulator resimulator;
    private final WindowPlanner planner;
    private final DenseWindow window;
    private final WatchedWindows watched;
    private final PackedImages packed;
    private final Set<KeyframeTrack> copiedTracks = new LinkedHashSet<>();

    KeyframeCopies(
            StateEngine engine,
            Line line,
            KeyframeTrack track,
            LiveRecorder live,
            Resimulator resimulator,
            WindowPlanner planner,
            DenseWindow window,
            WatchedWindows watched,
            PackedImages packed) {
        this.engine = engine;
        this.line = line;
        this.track = track;
        this.live = live;
        this.resimulator = resimulator;
        this.planner = planner;
        this.window = window;
        this.watched = watched;
        this.packed = packed;
    }

    /**
     * The moment that the world is at, for an undo point.
     *
     * @param image of the world, with all edits noted. Only a standalone copy needs one
     * @param standalone whether the copy is to outlive the past that led here
     */
    public KeyframeCopy copyWorld(@Nullable FrozenImage image, boolean standalone) {
        Keyframe start = null;
        if (standalone) {
            start = Keyframe.shortcut(line.here(), packed.add(requireNonNull(image)), live.work());
        } else {
            live.offer(image);
        }
        return new KeyframeCopy(new KeyframeTrack(), null, start, copiedTracks);
    }

    /** Whether the world is so large that an undo point should do without a copy of it. */
    public boolean isWorldLarge() {
        return live.stateBytes() > LiveRecorder.LARGE_STATE;
    }

    /** Grows with every tick, and with every command or direct edit that has written or marked anything. */
    public long changes() {
        live.noteEdits();
        return live.changes();
    }

    /**
     * The ticks from one to the newest.
     *
     * @param fork a moment on the first of them that the line will go on having, or null
     */
    public KeyframeCopy copyFrom(long tick, @Nullable Moment fork, boolean standalone) {
        resimulator.seal();
        Keyframe start = standalone ? resimulator.keyframeAt(line.recordOf(tick)) : null;
        if (start != null) {
            start.image().hold();
        }
        KeyframeTrack own = new KeyframeTrack();
        for (int i = track.size() - 1; i >= 0 && track.get(i).moment().tick() >= tick; i--) {
            Keyframe keyframe = track.get(i);
            if (fork == null || !keyframe.moment().isBefore(fork) || keyframe.kind() != Keyframe.Kind.SHORTCUT) {
                keyframe.image().hold();
                own.add(keyframe);
            }
        }
        return new KeyframeCopy(own, fork, start, copiedTracks);
    }

    /**
     * Takes a copy in place of the keyframes from its first tick on, and puts the world at its end.
     *
     * @param restart whether the copy, which has to be standalone then, takes the place of everything
     * @param byWayOfPast whether to restore the tick before the first on the way
     * @param arrive changes the line. It runs when the move can no longer be refused, before the world is written
     */
    public void replace(
            KeyframeCopy copy, long first, Moment end, boolean restart, boolean byWayOfPast, Runnable arrive) {
        Keyframe start = copy.start;
        if (restart) {
            track.clear();
            track.add(new Keyframe(
                    requireNonNull(start).moment(), start.image().hold(), start.work(), Keyframe.Kind.START));
            track.addAll(copy.track, start.moment()::isBefore);
        } else if (copy.track.size() > 0) {
            Moment fork = copy.fork;
            track.cut(fork != null && line.contains(fork) ? fork::isBefore : moment -> moment.tick() >= first);
            track.addAll(copy.track, moment -> true);
        } else { // an undo point
            if (start != null) {
                start.image().hold();
                track.add(start);
            }
            resimulator.keyframeAt(end);
            track.cut(end::isBefore);
        }
        window.close();
        watched.close();
        live.leaveFor(end);
        arrive.run();
        if (byWayOfPast) {
            engine.restoreKeyframe(track.before(line.recordOf(line.ticks().beside(first, -1)))
                    .image()
                    .unpack());
        }
        engine.restoreKeyframe(track.last().image().unpack());
        live.arrived();
    }

    /** Fills the window for samplers and effects, if the state that {@link #replace} restored is not enough for them. */
    public void fillAroundCursor() {
        if (planner.needsMoreThanState(line.cursor())) {
            planner.fillAround(line.cursor());
        }
    }

    /** Drops a keyframe of a copy that has more than a quarter as many as the line, and returns whether there was one. */
    boolean thin() {
        for (KeyframeTrack copied : copiedTracks) {
            if (copied.size() > Math.max(2, track.size() / 4)
                    && copied.thin(copied.last().work())) {
                return true;
            }
        }
        return false;
    }
}
