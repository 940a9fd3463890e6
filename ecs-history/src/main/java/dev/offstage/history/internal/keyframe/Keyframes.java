package dev.offstage.history.internal.keyframe;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImage;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.SideLog;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps keyframes of a line, and reaches the ticks between them by resimulating. It also runs the dense window, whose
 * bytes count as its own. Ticks that it is given are kept ones.
 */
public final class Keyframes implements Budget.Store {
    /** Beside its image of the world, the window gets one part in so many of the capacity. */
    private static final int WINDOW_SHARE = 5;
    /** More are thinned whatever the budget. */
    private static final int MOST_KEYFRAMES = 512;

    private final StateEngine engine;
    private final Activity activity;
    private final Line line;
    private final DenseWindow window;
    private final PackedImages packed;
    private final List<SideLog> logs;
    private final long capacity;
    private final Kernel kernel;
    private final KeyframeTrack track = new KeyframeTrack();
    private final Set<KeyframeTrack> copiedTracks = new LinkedHashSet<>();
    private final LiveRecorder live;
    private final Resimulator resimulator;
    private final WindowPlanner planner;
    private @Nullable WatchedWindow watched;
    /** The rooms that are watched now, over some resimulated ticks. It has the dense window's share, so only one is open. */
    private @Nullable WatchedWindow watchedAgain;

    private int pauses;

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
        this.packed = packed;
        this.logs = logs;
        this.capacity = capacity;
        engine = kernel.engine();
        activity = kernel.activity();
        KeyframeSpacing spacing = new KeyframeSpacing(keyframeTicks, capacity);
        this.kernel = kernel;
        live = new LiveRecorder(kernel, line, track, packed, spacing);
        resimulator = new Resimulator(kernel, line, track, live, window, packed, spacing);
        planner = new WindowPlanner(line, window, track, resimulator, logs, this::windowShare);
    }

    /** Has a window on the watched entities follow live play from now on, in as much of the capacity as the other gets. */
    public WatchedWindow watch(Watched what) {
        watched = newWatchedWindow(what);
        resimulator.compareUnsealedWith(watched::freeze);
        return watched;
    }

    private WatchedWindow newWatchedWindow(Watched what) {
        return new WatchedWindow(engine, what, kernel.entities().allocator().main(), line, capacity / WINDOW_SHARE);
    }

    /** Whether {@link #restoreWatching} is of any use. Samplers need the dense window. */
    public boolean canWatchAgain() {
        return !planner.isSampled();
    }

    /**
     * Puts the world at an earlier tick, and returns a window on the watched entities over the ticks before it. That lasts
     * until the next record, move or query of the whole world.
     *
     * @param arrive runs when the move can no longer be refused, before the world is written
     */
    public WatchedWindow restoreWatching(Watched what, long tick, Runnable arrive) {
        closeWatchedAgain();
        resimulator.sealBeforeMoveTo(tick);
        window.close();
        WatchedWindow filled = newWatchedWindow(what);
        watchedAgain = filled;
        FrozenImage state = planner.fillWatched(filled, tick, engine);
        live.leaveFor(line.recordOf(tick));
        arrive.run();
        engine.restoreKeyframe(state);
        live.arrived();
        return filled;
    }

    /** Whether the side logs have forgotten events that are read at a tick. */
    public boolean lacksEventsAt(long tick) {
        return planner.needsMoreThanState(tick);
    }

    /** Frees the window of {@link #restoreWatching}. */
    public void closeWatchedAgain() {
        if (watchedAgain != null) {
            watchedAgain.close();
            watchedAgain = null;
        }
    }

    /** Whether the dense window has all that is needed to show a tick. */
    public boolean canShow(long tick) {
        return planner.canShow(tick);
    }

    /** Notes that only the watched entities are about to be put at a tick. */
    public void leaveInPart(long tick) {
        live.leaveFor(line.recordOf(tick));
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
        closeWatchedAgain();
        if (live.commit()) {
            logs.forEach(SideLog::pinNext);
        }
        planner.record(tick);
        if (watched != null && planner.isSampled()) { // the other window follows live play, with every entity
            watched.close();
        } else if (watched != null) {
            watched.record(line.cursor(), tick);
        }
        while (track.size() > MOST_KEYFRAMES && track.thin(live.work())) {
            // The condition has dropped one.
        }
    }

    /** Gives an entry of the input to any direct edit that has none yet. */
    public void noteEdits() {
        if (!line.hasMoveFailed()) { // then the world is near no moment, until it is moved or plays on
            live.catchUpIfPossible(false);
        }
    }

    /** Stops looking for direct edits, while the world is changed in a way that will be taken back. Calls nest. */
    public void pause() {
        if (pauses++ == 0) {
            noteEdits();
        }
    }

    public void resume() {
        if (--pauses == 0) {
            live.takeForUnedited();
        }
    }

    /** Says that the tick before the world's will be read all the time. */
    public void expectSampling() {
        planner.expectSampling();
    }

    /**
     * Puts the world at a tick, and returns whether the window lacked it.
     *
     * @param arrive runs when the move can no longer be refused, before the world is written
     */
    public boolean restore(long tick, Runnable arrive) {
        closeWatchedAgain();
        Moment record = line.recordOf(tick);
        Runnable leave = () -> {
            live.leaveFor(record);
            arrive.run();
        };
        boolean shown = planner.canShow(tick);
        // Where a query has left the window at another tick, its image would take living entities for newcomers.
        if (shown && window.isAt(line.cursor())) {
            window.restore(tick, leave);
            planner.used();
            live.arrived();
            return false;
        }
        if (!shown) {
            resimulator.sealBeforeMoveTo(tick);
        }
        FrozenImage state = null;
        if (shown) {
            planner.used();
        } else if (planner.isPlaying(tick) || planner.needsMoreThanState(tick)) {
            planner.fillAround(tick);
            planner.used();
        } else {
            state = track.at(record) != null ? imageAt(tick).unpack() : resimulator.stateAt(tick);
            window.close();
        }
        noteEdits();
        // Play that has left the line may have given a new entity the very ids of one that the line has.
        Keyframe fork = tick > line.cursor() && !line.isAtRecord() ? keyframeBefore(line.cursor()) : null;
        leave.run();
        restore(fork);
        if (state != null) {
            engine.restoreKeyframe(state);
        } else {
            window.jumpTo(tick);
        }
        live.arrived();
        return !shown;
    }

    private Keyframe keyframeBefore(long tick) {
        return track.get(track.floor(line.recordOf(tick)));
    }

    private void restore(@Nullable Keyframe keyframe) {
        if (keyframe != null) {
            engine.restoreKeyframe(keyframe.image().unpack());
        }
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
        closeWatchedAgain();
        planner.fillForReading(from, neededTo, to);
    }

    /** Notes that the window has been read, so that it is worth keeping for a while. */
    public void windowWasRead() {
        planner.used();
    }

    /** The keyframe of a tick that is at hand, and not in the window. */
    public PackedImage imageAt(long tick) {
        return keyframeBefore(tick).image();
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
        activity.partial().requireWhole();
        if (pauses > 0 || activity.isResimulating() || activity.isTicking() || activity.isRestoring()) {
            throw new OffstageException(
                    "Tick " + tick + " is not in the dense window, and cannot be resimulated during a tick, a"
                            + " restore, a look-ahead or drawing. Ask about it from the game loop, or use history without"
                            + " runAgain().");
        }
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
        noteEdits();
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
     * Takes a copy in place of what it has from that one's first tick on, and puts the world at its end.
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
        closeWatched();
        live.leaveFor(end);
        arrive.run();
        restore(byWayOfPast ? keyframeBefore(line.ticks().beside(first, -1)) : null);
        restore(track.last());
        live.arrived();
    }

    /** Fills the window for samplers and effects, if the state that {@link #replace} restored is not enough for them. */
    public void showCursor() {
        if (planner.needsMoreThanState(line.cursor())) {
            planner.fillAround(line.cursor());
        }
    }

    /** The least capacity that holds this world: the window, the first keyframe, the seal, and what finds edits. */
    public long leastCapacity() {
        return (live.stateBytes() * 7 / 2 + live.bytes()) * WINDOW_SHARE / (WINDOW_SHARE - (watched == null ? 1 : 2));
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
        for (KeyframeTrack copied : copiedTracks) {
            if (copied.size() > Math.max(2, track.size() / 4)
                    && copied.thin(copied.last().work())) {
                return true;
            }
        }
        return track.size() > least && track.thin(live.work(), spared);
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
        if (watched != null) {
            watched.dropBefore(oldest);
        }
        return track.get(0).moment().tick() - 1;
    }

    /** Without the packed images. */
    @Override
    public long bytes() {
        return track.bytes() + live.bytes() + window.bytes() + (watchedAgain == null ? 0 : watchedAgain.bytes());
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
        closeWatched();
    }

    private void closeWatched() {
        closeWatchedAgain();
        if (watched != null) {
            watched.close();
        }
    }
}
