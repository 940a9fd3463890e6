package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.PartialWorld;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.keyframe.KeyframeSeeker;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.keyframe.WatchedWindow;
import dev.offstage.history.internal.ticks.Line;
import java.util.function.IntPredicate;

/**
 * A held rewind that writes back only what is watched. The whole world follows when the playhead comes to rest or is
 * back where it began, or as soon as anything asks for more.
 *
 * <p>It plays the window that live play has recorded. Where that lacks the tick or the rooms, a seek of the whole world
 * records another on its way, of the rooms that are watched now.
 */
public final class WatchedRewind {
    /** A seek that leaves a window of fewer ticks has not paid off, as where rooms come and go. */
    private static final int LEAST_TICKS = 32;

    /** A game that asks for more twice within so many ticks is better served by the dense window. */
    private static final int TICKS_BETWEEN_ASKING = 256;

    private static final long NEVER = Long.MAX_VALUE;

    private enum State {
        WHOLE,
        IN_PART,
        DRAWING,
        /** The game keeps asking for more than is watched, so the rest of this hold moves the whole world. */
        GIVEN_UP
    }

    private final Mover mover;
    private final Retention retention;
    private final Entities entities;
    private final Line line;
    private final Cursor cursor;
    private final Keyframes keyframes;
    private final KeyframeSeeker seeker;
    private final Watched watched;
    private final WatchedWindow recorded;
    private final StateEngine engine;
    private final Activity activity;
    private final PartialWorld partial;
    private final World world;
    private final IntPredicate mayBeReadInWrite = this::mayBeReadInWrite;
    private final IntPredicate isRewound = this::isRewound;
    private final Runnable noteHook = this::noteHook;
    private final Runnable complete = this::complete;
    /** The one that is being played. */
    private WatchedWindow window;

    private State state = State.WHOLE;
    /** The tick that the entities which are not watched have stayed at. */
    private long start;
    /** The moves since the world was whole. A game that asks for more after the very first will after each. */
    private int frames;
    /** The tick at which the game last asked for more in this hold. */
    private long askedAt = NEVER;
    /** Whether a hook or a restore listener has read, in the last write, an entity that is at another tick. */
    private boolean hookAskedForMore;

    WatchedRewind(
            Kernel kernel,
            Line line,
            Cursor cursor,
            Mover mover,
            Retention retention,
            Keyframes keyframes,
            Watched watched) {
        this.mover = mover;
        this.retention = retention;
        this.cursor = cursor;
        this.keyframes = keyframes;
        this.watched = watched;
        this.line = line;
        entities = kernel.entities();
        seeker = keyframes.seeker();
        recorded = keyframes.watch(watched);
        window = recorded;
        engine = kernel.engine();
        activity = kernel.activity();
        partial = activity.partial();
        world = kernel.entities().world();
    }

    WatchedWindow window() {
        return window;
    }

    /** Whether the entities that are not watched are at another tick than the world's. */
    public boolean isInPart() {
        return state == State.IN_PART || state == State.DRAWING;
    }

    /**
     * Puts at least the watched entities at a kept tick. Returns false if the caller has to move the whole world there.
     */
    public boolean moveTo(long tick) {
        if (!engine.canRestoreWatched()) {
            return false;
        } else if (state != State.IN_PART) {
            if (state != State.WHOLE || tick >= line.cursor() || seeker.isInWindow(tick) || mover.isAdrift()) {
                return false;
            }
            keyframes.noteEdits();
            if (canBegin(recorded, tick)) {
                window = recorded;
            } else if (!canBegin(window, tick)) {
                return seekWatching(tick);
            }
            start = line.cursor();
            frames = 0;
        }
        if (tick >= start) { // A jump there spares the dense window that a step would fill.
            write(start);
            makeWhole(State.WHOLE);
            return tick == start;
        } else if (!canPlay(window, tick)) {
            return tick < line.cursor() && seekWatching(tick);
        }
        frames++;
        write(tick);
        if (hookAskedForMore) { // as it would on every frame
            makeWhole(State.GIVEN_UP);
        }
        return true;
    }

    private boolean canBegin(WatchedWindow candidate, long tick) {
        return canPlay(candidate, tick)
                && candidate.has(line.cursor())
                && line.isAtRecord()
                && watched.isChosen(candidate.viewAt(line.cursor()));
    }

    private boolean canPlay(WatchedWindow candidate, long tick) {
        return candidate.has(tick) && (candidate.equals(recorded) || !seeker.needsMoreThanState(tick));
    }

    /** Moves the whole world back, and gets a window for the frames that follow. Returns false if it can get none. */
    private boolean seekWatching(long tick) {
        if (!seeker.canRestoreWatching() || watched.view() == null) {
            return false;
        }
        abandon();
        window = seeker.restoreWatching(watched, tick, () -> cursor.beginMove(tick));
        cursor.endMove();
        retention.fitEvents();
        retention.fitAfterRun();
        if (!canBegin(window, line.ticks().beside(tick, -LEAST_TICKS))) {
            state = State.GIVEN_UP;
        }
        return true;
    }

    private void write(long tick) {
        Watched.View view = window.viewAt(tick);
        state = State.IN_PART;
        partial.lift();
        boolean finished = false;
        try {
            seeker.leaveInPart(tick);
            watched.narrowTo(view);
            hookAskedForMore = false;
            partial.guardWhileWriting(mayBeReadInWrite, noteHook);
            window.restore(tick, () -> cursor.beginMove(tick));
            watched.show(view);
            cursor.endMove();
            partial.guard(isRewound, complete);
            finished = true;
        } finally {
            if (!finished) { // the world is torn like after any restore that threw, and one seek repairs it
                abandon();
            }
        }
    }

    private boolean isRewound(int entity) {
        return window.covers(entity);
    }

    private void noteHook() {
        hookAskedForMore = true;
    }

    /** The restore itself reads the entities that it deletes, and so may their hooks. */
    private boolean mayBeReadInWrite(int entity) {
        return !activity.isCallingHook() || window.covers(entity) || !entities.isAlive(entity);
    }

    /** Runs presentation systems, and undoes what they write. They may ask only about what is watched. */
    public void draw(Runnable systems) {
        state = State.DRAWING;
        float delta = world.delta;
        try {
            systems.run();
        } finally {
            write(line.cursor());
            world.setDelta(delta);
        }
    }

    /** Ends the hold, and brings the whole world to the cursor. Entities that the game has created or deleted are undone. */
    public void release() {
        if (isInPart()) {
            makeWholeKeepingWrites(State.WHOLE);
        }
        state = State.WHOLE;
        askedAt = NEVER;
        seeker.endWatching();
    }

    /** Stops guarding the world, which the caller is about to move whole. */
    void abandon() {
        if (isInPart()) {
            state = State.WHOLE;
            line.beginMove(line.cursor());
            partial.lift();
            watched.release();
            activity.interrupt(); // so that derived state is rebuilt
        }
    }

    private void makeWhole(State next) {
        abandon();
        state = next;
        mover.moveTo(line.cursor());
    }

    /** Keeps what the game has written to watched entities. Returns false if it has had to undo that instead. */
    private boolean makeWholeKeepingWrites(State next) {
        partial.lift();
        Runnable writeAgain;
        try {
            entities.settle();
            writeAgain = window.keepWrites();
        } finally {
            makeWhole(next);
        }
        if (writeAgain != null) {
            writeAgain.run();
        }
        return writeAgain != null;
    }

    /** Brings the rest of the world to its tick, for something that is about to read or change it. */
    private void complete() {
        if (state == State.DRAWING) {
            throw new OffstageException("A presentation system has asked about something that is not in a watched room,"
                    + " while only those are rewound. Draw only the watched rooms while timeline.isRewoundInPart(), or"
                    + " build History without rewindWatchedRooms().");
        }
        float delta = world.delta;
        boolean keepsAsking = frames <= 1 || Math.abs(askedAt - line.cursor()) < TICKS_BETWEEN_ASKING;
        askedAt = line.cursor();
        boolean kept;
        try {
            kept = makeWholeKeepingWrites(keepsAsking ? State.GIVEN_UP : State.WHOLE);
        } finally {
            world.setDelta(delta);
        }
        if (!kept) {
            throw new OffstageException(
                    "An entity was created or deleted while only the watched rooms were rewound, and"
                            + " that has been undone. Make such a change with simulation.input().apply(...), or once"
                            + " timeline.isRewoundInPart() is false.");
        }
    }
}
