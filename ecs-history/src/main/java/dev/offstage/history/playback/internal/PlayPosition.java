package dev.offstage.history.playback.internal;

import static dev.offstage.history.playback.internal.Arguments.INSTANT;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.world.RunningTotals;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.Mover;
import dev.offstage.history.internal.timeline.Queries;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.internal.timeline.Recordings;
import dev.offstage.history.internal.timeline.WatchedRewind;
import java.util.ArrayList;
import java.util.List;

/**
 * A playhead's place on one timeline: the tick that the world is at, less a lag. It hears of the game's own records
 * and moves, so it is never out of date. If the game moves the world away and brings it back, by seeking or by running
 * ticks again, the lag and the listeners' places are as they were.
 */
public final class PlayPosition implements Attachment {
    private static final long HOME = Long.MIN_VALUE;

    public final Timeline timeline;
    public final Recording recording;
    public final Line line;
    public final Queries queries;
    private final Mover mover;
    private final RunningTotals totals;
    public final List<EventCursor> eventCursors = new ArrayList<>();

    /** For a follower: its seconds less the lead's at the same moment. NaN when that has to be found again. */
    double offset = Double.NaN;

    /** The cursor before the live tick that is running. */
    long beforeTick;

    /** The delta of the live tick that is running, or else of the last. Zero if the playhead runs none. */
    float liveDelta;

    boolean inLiveTick;

    /** The recording's cursor as of the last notice. */
    private long at;

    /** The tick that the game has moved the world away from, or {@link #HOME}. */
    private long origin = HOME;

    private double lagAtOrigin;

    /** Seconds by which the moment comes before the end of the world's tick. */
    private double lag;

    private long clearings;

    /** The count of disturbances when the world last agreed with the record. */
    private long restingAt;

    private boolean playing;
    /** Whether the rewind key is held, or the playhead has kept moving since it rewound only what is watched. */
    private boolean rewinding;

    PlayPosition(Timeline timeline) {
        this.timeline = timeline;
        recording = Recordings.of(timeline, Timeline::getWorld);
        line = recording.line();
        queries = recording.queries();
        mover = recording.mover();
        totals = timeline.getWorld().getSystem(Kernel.class).totals();
        at = line.cursor();
        recording.attach(this);
    }

    public long clearings() {
        return clearings;
    }

    public Ticks ticks() {
        return line.ticks();
    }

    /** Of the tick that the world is at, or -1 if nothing is kept. */
    public int index() {
        return ticks().floor(line.cursor());
    }

    public int lastIndex() {
        return ticks().size() - 1;
    }

    /** When the world's tick ends. */
    public double end() {
        return timeline.isEmpty() ? 0 : ticks().seconds(index());
    }

    /** The moment, which for pacing may lie before the oldest kept tick. */
    public double time() {
        return end() - lag;
    }

    /** The moment as it is shown. */
    public double seconds() {
        return index() > 0 ? time() : end();
    }

    public double alpha() {
        return lag == 0 ? 1 : alpha(index(), time());
    }

    /** How far a time is from the kept tick before this one, 0, to this one, 1. */
    public double alpha(int index, double time) {
        if (index <= 0 || time >= ticks().seconds(index) - INSTANT) {
            return 1;
        }
        double start = ticks().seconds(index - 1);
        return Math.max(0, (time - start) / (ticks().seconds(index) - start));
    }

    /** The kept tick during which a time falls, or the nearer end. Of ticks without length, the nearest to the world's. */
    public int indexAt(double time) {
        return Math.min(
                lastIndex(),
                Math.max(firstEndingAfter(time - INSTANT), Math.min(index(), firstEndingAfter(time + INSTANT) - 1)));
    }

    private int firstEndingAfter(double time) {
        return ticks().floorOfSeconds(time) + 1;
    }

    /** Goes to a time, or to the nearer end. Only {@code audibly} are the events on the way delivered. */
    public void place(double time, boolean audibly) {
        int index = indexAt(time);
        place(index, index == 0 ? 0 : ticks().seconds(index) - time, audibly);
    }

    public void place(int index, double newLag, boolean audibly) {
        if (index != index()) {
            move(index, false);
        }
        setLag(newLag);
        if (!audibly) {
            skipEvents();
        }
    }

    /** Keeps a stream that is played alone where it was put, though the game's systems have run over its entities. */
    public void holdStill() {
        if (!line.isSimulation() && (lag > 0 || timeline.isInPast()) && restingAt != totals.disturbances()) {
            move(index(), true);
        }
    }

    /** Goes back to the last whole tick if an exception has stopped a tick or a move, rather than record half of one. */
    void recover() {
        settle();
        if (mover.isAdrift()) {
            move(index(), true);
        }
    }

    /** Takes the world back from the game, wherever that has left it. */
    void settle() {
        origin = HOME;
        for (int i = 0; i < eventCursors.size(); i++) {
            eventCursors.get(i).settle();
        }
    }

    private void move(int index, boolean thoroughly) {
        playing = true;
        try {
            if (thoroughly) {
                timeline.seek(ticks().tick(index));
            } else if (!rewinding || !rewindWatched(ticks().tick(index))) {
                timeline.step(index - index());
            }
        } finally {
            playing = false;
        }
    }

    private boolean rewindWatched(long tick) {
        WatchedRewind rewind = mover.watchedRewind();
        return rewind != null && rewind.moveTo(tick);
    }

    /**
     * Says before each move whether it is part of a held rewind, which may write back only what is watched. Such a rewind
     * lasts for as long as the playhead keeps moving, and the whole world then follows.
     */
    public void setRewinding(boolean held, boolean moves) {
        rewinding = held || (moves && mover.isInPart());
        WatchedRewind rewind = mover.watchedRewind();
        if (!rewinding && rewind != null) {
            playing = true;
            try {
                rewind.release();
            } finally {
                playing = false;
            }
        }
    }

    public void setLag(double seconds) {
        lag = seconds > INSTANT ? seconds : 0;
    }

    void deliverEvents() {
        for (int i = 0; i < eventCursors.size(); i++) {
            eventCursors.get(i).playTo(line.cursor());
        }
    }

    private void skipEvents() {
        for (int i = 0; i < eventCursors.size(); i++) {
            eventCursors.get(i).jumpTo(line.cursor());
        }
    }

    @Override
    public void recorded(long previous, long tick) {
        restingAt = totals.disturbances();
        offset = Double.NaN;
        at = tick;
        if (tick != previous) {
            lag = 0;
        }
        if (previous < origin && origin <= tick) {
            comeBack();
        }
    }

    @Override
    public void moved(long tick) {
        restingAt = totals.disturbances();
        if (!playing) {
            leaveFor(tick);
        }
        at = tick;
        if (tick == origin) {
            comeBack();
        }
    }

    private void leaveFor(long tick) {
        if (origin == HOME) {
            origin = at;
            lagAtOrigin = lag;
        }
        lag = 0;
        offset = Double.NaN;
        eventCursors.forEach(cursor -> cursor.leaveFor(tick));
        if (index() == 0 && ticks().delta(0) == 0) {
            giveLiveDelta(); // the first record is no tick, and ticks that ran on with its delta would take no time
        }
    }

    private void comeBack() {
        lag = at == origin ? lagAtOrigin : 0;
        origin = HOME;
        eventCursors.forEach(EventCursor::comeBack);
        if (inLiveTick && at == beforeTick) {
            giveLiveDelta();
        }
    }

    private void giveLiveDelta() {
        if (liveDelta > 0 && line.isSimulation()) {
            timeline.getWorld().setDelta(liveDelta);
        }
    }

    @Override
    public void evicted(long oldest) {}

    @Override
    public void cleared() {
        clearings++;
        lag = 0;
        offset = Double.NaN;
        at = 0;
        origin = HOME;
        eventCursors.forEach(EventCursor::reset);
    }

    @Override
    public long bytes() {
        return 0;
    }
}
