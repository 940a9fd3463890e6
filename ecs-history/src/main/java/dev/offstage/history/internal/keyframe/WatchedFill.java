package dev.offstage.history.internal.keyframe;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import org.jspecify.annotations.Nullable;

/** Records the watched entities over a range of resimulated ticks, and the whole state at the last of them. */
final class WatchedFill implements WindowFill.Request {
    private final WatchedWindow window;
    private final StateEngine engine;
    private final long from;
    private final long to;
    private long previous;
    private @Nullable FrozenImage state;

    WatchedFill(WatchedWindow window, StateEngine engine, long from, long to) {
        this.window = window;
        this.engine = engine;
        this.from = from;
        this.to = to;
        previous = from;
    }

    @Override
    public long from() {
        return from;
    }

    @Override
    public boolean add(long tick) {
        if (tick <= to) {
            window.record(previous, tick);
            previous = tick;
        }
        if (tick == to) {
            state = engine.keyframe();
        }
        return true;
    }

    @Override
    public void discard() {
        window.close();
    }

    /** Call it once the run has been confirmed. */
    FrozenImage state() {
        return requireNonNull(state);
    }
}
