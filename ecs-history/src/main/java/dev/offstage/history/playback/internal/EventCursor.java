package dev.offstage.history.playback.internal;

import java.util.function.IntPredicate;

/** One listener's place in an event log. It moves past an event before telling of it, so none is told twice. */
public final class EventCursor {
    /** Hears of one event. */
    public interface Listener {
        void crossed(EventBatch batch, int row, boolean forward);
    }

    private final EventStore store;
    private final IntPredicate channels;
    private final Listener listener;

    /** Behind it are all earlier ticks, and {@link #passed} events of this one. */
    private long tick;

    private int passed;

    public EventCursor(EventStore store, IntPredicate channels, Listener listener) {
        this.store = store;
        this.channels = channels;
        this.listener = listener;
    }

    public void jumpTo(long target) {
        tick = target;
        passed = store.countAt(target);
    }

    void playTo(long target) {
        while (target < tick ? tellPrevious(target) : tellNext(target)) {
            // The listener may have recorded or cleared, so each batch is looked up afresh.
        }
    }

    private boolean tellNext(long target) {
        int index = store.after(tick) - (passed < store.countAt(tick) ? 1 : 0);
        if (index == store.size() || store.get(index).tick > target) {
            jumpTo(target);
            return false;
        }
        EventBatch batch = store.get(index);
        passed = batch.tick == tick ? passed : 0;
        tick = batch.tick;
        while (tick == batch.tick && passed < batch.size) {
            tell(batch, passed++, true);
        }
        return true;
    }

    private boolean tellPrevious(long target) {
        int index = store.after(passed > 0 ? tick : tick - 1) - 1;
        if (index < 0 || store.get(index).tick <= target) {
            jumpTo(target);
            return false;
        }
        EventBatch batch = store.get(index);
        passed = batch.tick == tick ? Math.min(passed, batch.size) : batch.size;
        tick = batch.tick;
        while (tick == batch.tick && passed > 0) {
            tell(batch, --passed, false);
        }
        return true;
    }

    private void tell(EventBatch batch, int row, boolean forward) {
        if (channels.test(batch.get(row, EventBatch.CHANNEL))) {
            listener.crossed(batch, row, forward);
        }
    }
}
