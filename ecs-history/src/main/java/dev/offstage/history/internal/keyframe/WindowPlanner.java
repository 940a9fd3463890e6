package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.List;
import java.util.function.LongSupplier;

/** Chooses the ticks that the dense window has, and has them recorded as they are played or resimulated. */
final class WindowPlanner {
    // Each of these is a number of kept ticks.
    /** How far the window reaches ahead of a playhead that has played out of it. */
    private static final int PLAYED = 256;
    /** How far it reaches either side of a seek. */
    private static final int SOUGHT = 8;
    /** A move within this is playing, and a question within {@link #NEAR} is about the tick being shown. */
    private static final int STEP = 64;

    private static final int NEAR = 1200;
    /** For how long live ticks are added to the window after it was last used. */
    private static final int LINGER = 256;

    private final Line line;
    private final Ticks ticks;
    private final DenseWindow window;
    private final KeyframeTrack track;
    private final Resimulator resimulator;
    private final List<SideLog> logs;
    private final LongSupplier maxBytes;
    /** Whether the tick before the world's is read all the time. */
    private boolean sampled;

    private int lingering;

    WindowPlanner(
            Line line,
            DenseWindow window,
            KeyframeTrack track,
            Resimulator resimulator,
            List<SideLog> logs,
            LongSupplier maxBytes) {
        this.line = line;
        this.window = window;
        this.track = track;
        this.resimulator = resimulator;
        this.logs = logs;
        this.maxBytes = maxBytes;
        ticks = line.ticks();
    }

    void expectSampling() {
        sampled = true;
    }

    boolean isSampled() {
        return sampled;
    }

    /** Notes that the window has been read or moved. */
    void used() {
        lingering = LINGER;
    }

    /** Reads the settled world for a record, if the window is to have that tick. */
    void stage() {
        if (isFollowingPlay()) {
            window.stage();
        }
    }

    private boolean isFollowingPlay() {
        return (sampled || lingering > 0) && window.isAt(line.cursor());
    }

    /** Adds a record to the window, or closes it. The cursor has not moved on yet. */
    void record(long tick) {
        if (isFollowingPlay()) {
            window.append(tick);
        } else if (sampled) {
            window.close();
            window.open(maxBytes.getAsLong());
            window.append(tick);
        } else {
            window.close();
        }
        lingering = Math.max(0, lingering - 1);
    }

    /** Whether the window and the side logs have all that is read while the world is at a tick. */
    boolean canShow(long tick) {
        long from = lookBack(tick);
        return window.has(tick) && (!sampled || window.has(from)) && SideLog.firstForgotten(logs, from, tick) > tick;
    }

    /** Whether the state of a tick is not enough to show it, because samplers or effects read the ticks before. */
    boolean needsMoreThanState(long tick) {
        return sampled || SideLog.firstForgotten(logs, lookBack(tick), tick) <= tick;
    }

    /** Whether a move to a tick is one of many short ones, rather than a jump. */
    boolean isPlaying(long tick) {
        return distanceTo(tick) != 0 && Math.abs(distanceTo(tick)) <= STEP;
    }

    boolean isNear(long tick) {
        return Math.abs(distanceTo(tick)) <= NEAR;
    }

    private long distanceTo(long tick) {
        return ticks.floor(tick) - (long) ticks.floor(line.cursor());
    }

    /** The first tick that samplers and effects read while the world is at this one. */
    private long lookBack(long tick) {
        double seconds = 0;
        for (int i = 0; i < logs.size(); i++) {
            seconds = Math.max(seconds, logs.get(i).lookBack());
        }
        return ticks.before(tick, seconds);
    }

    /** Fills the window around a tick that the world is at or will go to, and far ahead if it is being played. */
    void fillAround(long tick) {
        boolean back = isPlaying(tick) && distanceTo(tick) < 0;
        boolean ahead = isPlaying(tick) && distanceTo(tick) > 0;
        long needed = sampled ? lookBack(tick) : tick;
        long from = ticks.beside(needed, back ? -PLAYED : -SOUGHT);
        long to = ticks.beside(tick, ahead ? PLAYED : SOUGHT);
        // A few ticks on either side are not worth running to a further keyframe.
        if (!back) {
            Moment start = track.before(line.recordOf(needed)).moment();
            from = Math.max(from, Math.min(needed, ticks.beside(start.tick(), 1)));
        }
        int next = track.floor(line.recordOf(tick)) + 1;
        if (!ahead && next < track.size()) {
            to = Math.min(
                    to, Math.max(tick, ticks.beside(track.get(next).moment().tick(), -1)));
        }
        WindowFill.Request request = new WindowFill.DenseRequest(window, from, needed, tick, maxBytes.getAsLong());
        resimulator.fill(sampled ? from : lookBack(from), to, logs, request);
    }

    /**
     * Fills a window on the watched entities up to a tick that a held rewind is going to, and returns the whole state there.
     * The run begins at a keyframe in any case, so the window reaches back to that.
     */
    FrozenImage fillWatched(WatchedWindow watched, long tick, StateEngine engine) {
        long needed = ticks.beside(tick, -PLAYED / 2);
        Moment start = track.before(line.recordOf(needed)).moment();
        long from = Math.max(ticks.beside(tick, -NEAR), Math.min(needed, ticks.beside(start.tick(), 1)));
        boolean crossesForgotten =
                isPlaying(tick) && SideLog.firstForgotten(logs, tick, line.cursor()) <= line.cursor();
        WatchedFill request = new WatchedFill(watched, engine, from, tick);
        resimulator.fill(lookBack(from), crossesForgotten ? line.cursor() : tick, logs, request);
        return request.state();
    }

    /** Fills the window for a question. Near the world's tick it spans that too, if it can, to serve the next frame. */
    void fillForReading(long from, long neededTo, long to) {
        boolean near = isNear(from);
        long first = near ? Math.min(ticks.beside(from, -STEP), lookBack(line.cursor())) : from;
        long last = near ? Math.max(to, line.cursor()) : to;
        resimulator.fill(
                last + 1, last, logs, new WindowFill.DenseRequest(window, first, from, neededTo, maxBytes.getAsLong()));
    }

    /** Has the window forget what is over its share, but not what is read at the cursor. */
    void shrink() {
        if (window.has(line.cursor())) {
            window.shrinkTo(maxBytes.getAsLong(), sampled ? lookBack(line.cursor()) : line.cursor());
        }
    }

    void clear() {
        lingering = 0;
    }
}
