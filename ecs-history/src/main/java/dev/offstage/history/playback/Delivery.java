package dev.offstage.history.playback;

import java.util.function.IntPredicate;

/** One listener's place in an event log. It moves past an event before telling of it, so none is told twice. */
final class Delivery {
    /** Hears of one event. */
    public interface Listener {
        void crossed(Batch batch, int row, boolean forward);
    }

    private final Journal journal;
    private final IntPredicate channels;
    private final Listener listener;

    /** Behind it are all earlier ticks, and {@link #passed} events of this one. */
    private long tick;

    private int passed;

    Delivery(Journal journal, IntPredicate channels, Listener listener) {
        this.journal = journal;
        this.channels = channels;
        this.listener = listener;
    }

    void jumpTo(long target) {
        tick = target;
        passed = journal.countAt(target);
    }

    void playTo(long target) {
        while (target < tick ? tellPrevious(target) : tellNext(target)) {
            // The listener may have recorded or cleared, so each batch is looked up afresh.
        }
    }

    private boolean tellNext(long target) {
        int index = journal.after(tick) - (passed < journal.countAt(tick) ? 1 : 0);
        if (index == journal.size() || journal.get(index).tick > target) {
            jumpTo(target);
            return false;
        }
        Batch batch = journal.get(index);
        passed = batch.tick == tick ? passed : 0;
        tick = batch.tick;
        while (tick == batch.tick && passed < batch.size) {
            tell(batch, passed++, true);
        }
        return true;
    }

    private boolean tellPrevious(long target) {
        int index = journal.after(passed > 0 ? tick : tick - 1) - 1;
        if (index < 0 || journal.get(index).tick <= target) {
            jumpTo(target);
            return false;
        }
        Batch batch = journal.get(index);
        passed = batch.tick == tick ? Math.min(passed, batch.size) : batch.size;
        tick = batch.tick;
        while (tick == batch.tick && passed > 0) {
            tell(batch, --passed, false);
        }
        return true;
    }

    private void tell(Batch batch, int row, boolean forward) {
        if (channels.test(batch.get(row, Batch.CHANNEL))) {
            listener.crossed(batch, row, forward);
        }
    }
}
