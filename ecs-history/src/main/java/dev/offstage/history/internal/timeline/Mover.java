package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.ticks.Line;
import org.jspecify.annotations.Nullable;

/** Moves the world to the kept ticks of a line, and knows whether it got there. */
public final class Mover {
    private final Activity activity;
    private final StateEngine engine;
    private final IdBlock block;
    private final Line line;
    private final Cursor cursor;
    private final DenseWindow window;
    private final @Nullable Keyframes keyframes;
    private final Recorder recorder;
    private final Retention retention;

    /** Null unless the game has asked for it. */
    private @Nullable WatchedRewind watchedRewind;

    Mover(
            Kernel kernel,
            IdBlock block,
            Line line,
            Cursor cursor,
            DenseWindow window,
            @Nullable Keyframes keyframes,
            Recorder recorder,
            Retention retention) {
        this.block = block;
        this.line = line;
        this.cursor = cursor;
        this.window = window;
        this.keyframes = keyframes;
        this.recorder = recorder;
        this.retention = retention;
        activity = kernel.activity();
        engine = kernel.engine();
    }

    /** Restores a kept tick. */
    public void moveTo(long tick) {
        recorder.requireAtRest("rewind");
        line.indexOf(tick);
        if (watchedRewind != null) {
            watchedRewind.abandon();
        }
        recorder.closeEntry();
        Runnable arrive = () -> cursor.beginMove(tick);
        boolean ran = false;
        if (keyframes != null) {
            ran = keyframes.seeker().restore(tick, arrive);
        } else {
            window.restore(tick, arrive);
        }
        cursor.endMove();
        if (ran) {
            retention.fitEvents();
            retention.fitAfterRun();
        }
    }

    /** Whether an exception has left the world somewhere near the cursor, in the middle of a move or of a tick. */
    public boolean isAdrift() {
        return !line.isEmpty()
                && !isInPart()
                && (line.hasMoveFailed()
                        || engine.isTorn(block)
                        || (line.now() != line.cursor() && activity.hasLastTickThrown()));
    }

    public @Nullable WatchedRewind watchedRewind() {
        return watchedRewind;
    }

    /** Whether only the watched entities are at the cursor's tick. */
    public boolean isInPart() {
        return watchedRewind != null && watchedRewind.isInPart();
    }

    /** Lets a held rewind move only the watched entities from now on. */
    void use(WatchedRewind rewind) {
        watchedRewind = rewind;
    }
}
