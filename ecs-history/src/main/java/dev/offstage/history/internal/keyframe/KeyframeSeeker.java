package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;

/** Puts the world at a kept tick: from the dense window if that has the tick, and otherwise by resimulating. */
public final class KeyframeSeeker {
    private final StateEngine engine;
    private final Line line;
    private final KeyframeTrack track;
    private final LiveRecorder live;
    private final Resimulator resimulator;
    private final WindowPlanner planner;
    private final DenseWindow window;
    private final WatchedWindows watched;

    KeyframeSeeker(
            StateEngine engine,
            Line line,
            KeyframeTrack track,
            LiveRecorder live,
            Resimulator resimulator,
            WindowPlanner planner,
            DenseWindow window,
            WatchedWindows watched) {
        this.engine = engine;
        this.line = line;
        this.track = track;
        this.live = live;
        this.resimulator = resimulator;
        this.planner = planner;
        this.window = window;
        this.watched = watched;
    }

    /** Whether a move to a tick needs no resimulation. */
    public boolean isInWindow(long tick) {
        return planner.canShow(tick);
    }

    /** Whether samplers or effects read more at a tick than its state and the events that are kept. */
    public boolean needsMoreThanState(long tick) {
        return planner.needsMoreThanState(tick);
    }

    /**
     * Puts the world at a tick, and returns whether the window lacked it.
     *
     * @param arrive runs when the move can no longer be refused, before the world is written
     */
    public boolean restore(long tick, Runnable arrive) {
        watched.closeResimulated();
        Moment record = line.recordOf(tick);
        Runnable leave = () -> {
            live.leaveFor(record);
            arrive.run();
        };
        boolean inWindow = planner.canShow(tick);
        // Where a query has left the window at another tick, its image would take living entities for newcomers.
        if (inWindow && window.isAt(line.cursor())) {
            window.restore(tick, leave);
            planner.used();
            live.arrived();
            return false;
        }
        if (!inWindow) {
            resimulator.sealBeforeMoveTo(tick);
        }
        FrozenImage state = null;
        if (inWindow) {
            planner.used();
        } else if (planner.isPlaying(tick) || planner.needsMoreThanState(tick)) {
            planner.fillAround(tick);
            planner.used();
        } else {
            state = track.at(record) != null ? track.before(record).image().unpack() : resimulator.stateAt(tick);
            window.close();
        }
        live.noteEdits();
        // Play that has left the line may have given a new entity the very ids of one that the line has.
        Keyframe fork = tick > line.cursor() && !line.isAtRecord() ? track.before(line.recordOf(line.cursor())) : null;
        leave.run();
        if (fork != null) {
            engine.restoreKeyframe(fork.image().unpack());
        }
        if (state != null) {
            engine.restoreKeyframe(state);
        } else {
            window.jumpTo(tick);
        }
        live.arrived();
        return !inWindow;
    }

    /**
     * Has the world put back at a moment since the cursor's record, and forgets the keyframes after that.
     *
     * @param retraceable false if the world has been moved since, which has dropped the keyframes before it too
     */
    public void turnBackTo(Moment moment, boolean retraceable, Runnable putBack) {
        live.turnBackTo(moment);
        putBack.run();
        if ((retraceable && !live.hasGivenUp()) || line.isAtRecord()) {
            live.arrived();
        }
    }

    /** Notes that only the watched entities are about to be put at a tick. */
    public void leaveInPart(long tick) {
        live.leaveFor(line.recordOf(tick));
    }

    /** Whether {@link #restoreWatching} is of any use. Samplers need the dense window. */
    public boolean canRestoreWatching() {
        return !planner.isSampled();
    }

    /**
     * Puts the world at an earlier tick, and returns a window on the watched entities over the ticks before it. That lasts
     * until the next record, move or query of the whole world, or {@link #endWatching}.
     *
     * @param arrive runs when the move can no longer be refused, before the world is written
     */
    public WatchedWindow restoreWatching(Watched what, long tick, Runnable arrive) {
        resimulator.sealBeforeMoveTo(tick);
        window.close();
        WatchedWindow filled = watched.openResimulated(what);
        FrozenImage state = planner.fillWatched(filled, tick, engine);
        live.leaveFor(line.recordOf(tick));
        arrive.run();
        engine.restoreKeyframe(state);
        live.arrived();
        return filled;
    }

    /** Frees the window of {@link #restoreWatching}. */
    public void endWatching() {
        watched.closeResimulated();
    }
}
