package dev.offstage.history.internal.keyframe;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImage;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.SideLog;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/** Makes kept ticks readable, by resimulating those that have no keyframe and are not in the dense window. */
public final class KeyframeReader {
    private final Kernel kernel;
    private final Line line;
    private final KeyframeTrack track;
    private final LiveRecorder live;
    private final Resimulator resimulator;
    private final WindowPlanner planner;
    private final DenseWindow window;
    private final WatchedWindows watched;
    private final List<SideLog> logs;

    KeyframeReader(
            Kernel kernel,
            Line line,
            KeyframeTrack track,
            LiveRecorder live,
            Resimulator resimulator,
            WindowPlanner planner,
            DenseWindow window,
            WatchedWindows watched,
            List<SideLog> logs) {
        this.kernel = kernel;
        this.line = line;
        this.track = track;
        this.live = live;
        this.resimulator = resimulator;
        this.planner = planner;
        this.window = window;
        this.watched = watched;
        this.logs = logs;
    }

    /** Says that the tick before the world's will be read all the time. */
    public void expectSampling() {
        planner.expectSampling();
    }

    /** Whether a tick can be read without resimulating. */
    public boolean isAtHand(long tick) {
        return window.has(tick) || track.at(line.recordOf(tick)) != null;
    }

    /** Makes a tick {@link #isAtHand at hand}, and if it is near the world's, those around it. */
    public void fetchAround(long tick) {
        if (planner.isNear(tick)) {
            fetchRange(tick, tick, tick);
        } else {
            fetch(tick);
        }
    }

    /** Makes a tick {@link #isAtHand at hand} with a keyframe, which leaves the window as it is. */
    public void fetch(long tick) {
        requireAtRest(tick);
        resimulator.keyframeAt(line.recordOf(tick));
    }

    /** Puts the ticks up to {@code neededTo} in the window, and as many up to {@code to} as fit. */
    public void fetchRange(long from, long neededTo, long to) {
        requireAtRest(from);
        watched.closeResimulated();
        planner.fillForReading(from, neededTo, to);
    }

    /** Notes that the window has been read, so that it is worth keeping for a while. */
    public void windowWasRead() {
        planner.used();
    }

    /** The keyframe of a tick that is at hand, and not in the window. */
    public PackedImage imageAt(long tick) {
        return track.before(line.recordOf(tick)).image();
    }

    /** Has the side logs log the ticks of a range again, which they have forgotten. */
    public void logAgain(long from, long to) {
        requireAtRest(from);
        resimulator.fill(from, line.ticks().contains(to) ? to : line.ticks().beside(to, 1), logs, null);
    }

    /** Returns the states of a branch's tick and of some around it, and keeps nothing. */
    public Map<Long, FrozenImage> runBranch(Line branch, NavigableMap<Long, CopiedStates> copies, long tick) {
        requireAtRest(tick);
        return new BranchRun(kernel, branch, tick).run(track, copies);
    }

    private void requireAtRest(long tick) {
        Activity activity = kernel.activity();
        activity.partial().requireWhole();
        if (live.isPaused() || activity.isResimulating() || activity.isTicking() || activity.isRestoring()) {
            throw new OffstageException(
                    "Tick " + tick + " is not in the dense window, and cannot be resimulated during a tick, a"
                            + " restore, a look-ahead or drawing. Ask about it from the game loop, or use history without"
                            + " runAgain().");
        }
    }
}
