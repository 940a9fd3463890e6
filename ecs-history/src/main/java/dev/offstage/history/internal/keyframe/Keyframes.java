package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import java.util.List;

/**
 * Records the keyframes of a line and keeps them within the budget, in which the dense window's bytes count as its own. It
 * also puts together the parts that use them. All ticks that are passed to these are kept ones.
 */
public final class Keyframes implements Budget.Store {
    /** Beside its image of the world, the window gets one part in so many of the capacity. */
    private static final int WINDOW_SHARE = 5;
    /** More are thinned whatever the budget. */
    private static final int MOST_KEYFRAMES = 512;

    private final Line line;
    private final DenseWindow window;
    private final List<SideLog> logs;
    private final long capacity;
    private final KeyframeTrack track = new KeyframeTrack();
    private final LiveRecorder live;
    private final Resimulator resimulator;
    private final WindowPlanner planner;
    private final WatchedWindows watched;
    private final KeyframeSeeker seeker;
    private final KeyframeReader reader;
    private final KeyframeCopies copies;

    /**
     * @param keyframeTicks the ticks between keyframes, or 0 to space them by time
     * @param capacity the heap that the whole timeline may hold
     */
    public Keyframes(
            Kernel kernel,
            Line line,
            DenseWindow window,
            PackedImages packed,
            List<SideLog> logs,
            long keyframeTicks,
            long capacity) {
        this.line = line;
        this.window = window;
        this.logs = logs;
        this.capacity = capacity;
        StateEngine engine = kernel.engine();
        KeyframeSpacing spacing = new KeyframeSpacing(keyframeTicks, capacity);
        live = new LiveRecorder(kernel, line, track, packed, spacing);
        resimulator = new Resimulator(kernel, line, track, live, window, packed, spacing);
        planner = new WindowPlanner(line, window, track, resimulator, logs, this::windowShare);
        watched = new WatchedWindows(kernel, line, capacity / WINDOW_SHARE);
        seeker = new KeyframeSeeker(engine, line, track, live, resimulator, planner, window, watched);
        reader = new KeyframeReader(kernel, line, track, live, resimulator, planner, window, watched, logs);
        copies = new KeyframeCopies(engine, line, track, live, resimulator, planner, window, watched, packed);
    }

    /** For moves of the world. */
    public KeyframeSeeker seeker() {
        return seeker;
    }

    /** For questions about the past. */
    public KeyframeReader reader() {
        return reader;
    }

    /** For undo points and branches. */
    public KeyframeCopies copies() {
        return copies;
    }

    /** Has a window on the watched entities follow live play from now on, and returns it. */
    public WatchedWindow watch(Watched what) {
        WatchedWindow recorded = watched.follow(what);
        resimulator.compareUnsealedWith(recorded::freeze);
        return recorded;
    }

    /** Reads the settled world for a record. If none follows, call {@link #refuse}. */
    public void stage(boolean undeclaredToo) {
        live.prepareRecord(undeclaredToo);
        planner.stage();
    }

    /** Lets go of what was read, and of all copies of the world since the last record, because it is too large. */
    public void refuse() {
        live.giveUp();
    }

    /** Keeps what was read as a tick, which follows or replaces the cursor's. Any later one is dropped. */
    public void record(long tick) {
        if (live.commit()) {
            logs.forEach(SideLog::pinNext);
        }
        planner.record(tick);
        if (planner.isSampled()) { // the dense window follows live play, with every entity
            watched.close();
        } else {
            watched.record(tick);
        }
        while (track.size() > MOST_KEYFRAMES && track.thin(live.work())) {
            // The condition has dropped one.
        }
    }

    /** Adds an entry to the input for any direct edit that has none yet. */
    public void noteEdits() {
        live.noteEdits();
    }

    /** Stops looking for direct edits, while the world is changed in a way that will be taken back. Calls nest. */
    public void pause() {
        live.pause();
    }

    public void resume() {
        live.resume();
    }

    /** The least capacity that holds this world: the window, the first keyframe, the seal, and what finds edits. */
    public long leastCapacity() {
        return (live.stateBytes() * 7 / 2 + live.bytes())
                * WINDOW_SHARE
                / (WINDOW_SHARE - (watched.isFollowing() ? 2 : 1));
    }

    private long windowShare() {
        return live.stateBytes() + capacity / WINDOW_SHARE;
    }

    /** Has the window forget what is over its share. */
    public void shrinkWindow() {
        planner.shrink();
    }

    /**
     * Drops a keyframe that only saves time, and returns whether there was one. It is taken from a copy, if one has more
     * than a quarter as many as the line.
     *
     * @param least how many the line keeps in any case
     * @param spared ticks that are about to be read
     */
    public boolean thin(int least, long... spared) {
        return copies.thin() || (track.size() > least && track.thin(live.work(), spared));
    }

    /** Makes sure that the newest record has a keyframe. The world has to be at it. */
    public void seal() {
        resimulator.seal();
    }

    /** How many of the oldest ticks have to go for a keyframe to go. The world has to be at the newest. */
    public int ticksBeforeNextKeyframe() {
        if (track.size() == 1) {
            resimulator.seal();
        }
        Moment next = track.get(Math.min(1, track.size() - 1)).moment();
        long kept = line.ticks().beside(next.tick(), 0);
        return line.ticks().floor(kept) + (line.recordOf(kept).isBefore(next) ? 1 : 0);
    }

    /** Drops what only the ticks before this one needed, and returns the first tick whose input is still needed. */
    public long dropBefore(long oldest) {
        track.dropBefore(line.recordOf(oldest));
        watched.dropBefore(oldest);
        return track.get(0).moment().tick() - 1;
    }

    /** Without the packed images. */
    @Override
    public long bytes() {
        return track.bytes() + live.bytes() + window.bytes() + watched.resimulatedBytes();
    }

    /** The window's share is kept free for it, and so is room for the keyframe that seals the newest record. */
    @Override
    public long neededBytes() {
        boolean sealed = line.isEmpty()
                || (track.last().moment().tick() == line.ticks().newest()
                        && track.last()
                                .moment()
                                .equals(line.recordOf(line.ticks().newest())));
        return track.bytes() + live.bytes() + windowShare() + (sealed ? 0 : live.stateBytes());
    }

    public void clear() {
        track.clear();
        live.clear();
        planner.clear();
        watched.close();
    }
}
