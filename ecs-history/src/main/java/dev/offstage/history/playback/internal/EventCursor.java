package dev.offstage.history.playback.internal;

import dev.offstage.history.playback.internal.Corrections.Correction;
import java.util.function.IntPredicate;

/**
 * One listener's place in an event log. It moves past an event before telling of it, so none is told twice. While the
 * game has moved the world away, it remembers its place, in case that turns out to be a rollback.
 */
public final class EventCursor {
    /** Hears of one event. */
    public interface Listener {
        void crossed(EventBatch batch, int row, boolean forward);

        void withdrawn(EventBatch batch, int row);
    }

    private final EventStore store;
    private final IntPredicate channels;
    private final Listener listener;
    private final HeardEvents heard = new HeardEvents();
    private final Corrections corrections;

    /** Behind it are all earlier ticks, and {@link #passed} events of this one. */
    private long tick;

    private int passed;
    private boolean away;
    private long homeTick;
    private int homePassed;

    public EventCursor(EventStore store, IntPredicate channels, Listener listener) {
        this.store = store;
        this.channels = channels;
        this.listener = listener;
        corrections = new Corrections(store, heard);
        store.cursors.add(this);
    }

    public void jumpTo(long target) {
        tick = target;
        passed = store.forgotten.has(target) ? Integer.MAX_VALUE : store.countAt(target);
    }

    void leaveFor(long target) {
        if (!away) {
            away = true;
            homeTick = tick;
            homePassed = passed;
        }
        jumpTo(target);
    }

    void comeBack() {
        if (away) {
            away = false;
            tick = homeTick;
            passed = homePassed;
        }
    }

    void beforeCut(long cut) {
        if (away) {
            corrections.beforeCut(cut, homeTick, homePassed);
        }
    }

    void cutAfter(long cut) {
        corrections.cutAfter(cut);
    }

    void restored(long nextStableId) {
        if (away) {
            corrections.wentBack(nextStableId);
        }
    }

    void logged(int subject, long stableId) {
        if (away) {
            corrections.logged(subject, stableId);
        }
    }

    /** The game has done moving the world. If it did not come back, that was a seek, which is silent. */
    void settle() {
        if (away) {
            away = false;
            corrections.forgetCut();
        } else if (corrections.compareUpTo(tick)) {
            jumpTo(tick);
        }
    }

    void reset() {
        away = false;
        corrections.forgetCut();
        jumpTo(Long.MIN_VALUE);
    }

    void playTo(long target) {
        for (Correction next = corrections.next(); next != null; next = corrections.next()) {
            if (next.withdrawn()) {
                listener.withdrawn(next.event().batch(), next.event().row());
            } else {
                tell(next.event().batch(), next.event().row(), true);
            }
        }
        long reached;
        do {
            reached = store.forgotten.recallTowards(tick, target);
            while (reached < tick ? tellPrevious(reached) : tellNext(reached)) {
                // The listener may have recorded or cleared, so each batch is looked up afresh.
            }
        } while (reached != target);
        store.forgotten.fit();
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
            heard.set(batch, row, forward);
            listener.crossed(batch, row, forward);
        }
    }
}
