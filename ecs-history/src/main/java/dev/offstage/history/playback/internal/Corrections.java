package dev.offstage.history.playback.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a listener has to be told when ticks that it has heard are recorded again. */
final class Corrections {
    /** An event that is new, or that was heard and no longer happens. */
    record Correction(EventBatch batch, int row, boolean withdrawn) {}

    /** What makes two events the same one. An explosion that has moved by a pixel is not heard twice. */
    private record Identity(long tick, int channel, int kind, int role, int subject, int value) {
        static Identity of(EventBatch batch, int row) {
            return new Identity(
                    batch.tick,
                    batch.get(row, EventBatch.CHANNEL),
                    batch.get(row, EventBatch.KIND),
                    batch.get(row, EventBatch.ROLE),
                    batch.get(row, EventBatch.SUBJECT),
                    batch.get(row, EventBatch.VALUE));
        }
    }

    private static final long NONE = Long.MAX_VALUE;

    private final EventStore store;

    /** What was heard after {@link #cutAt}, and is no longer in the store. */
    private final List<Correction> heard = new ArrayList<>();

    private final Deque<Correction> untold = new ArrayDeque<>();
    private long cutAt = NONE;

    Corrections(EventStore store) {
        this.store = store;
    }

    /** Remembers what has been heard of the ticks after {@code cut}: up to {@code passed} events of {@code tick}. */
    void beforeCut(long cut, long tick, int passed) {
        for (int i = store.after(cut), end = store.after(Math.min(cutAt, tick)); i < end; i++) {
            EventBatch batch = store.get(i);
            for (int row = 0; row < (batch.tick == tick ? Math.min(passed, batch.size) : batch.size); row++) {
                heard.add(new Correction(batch, row, true));
            }
        }
        cutAt = cut < tick ? Math.min(cutAt, cut) : cutAt;
    }

    /** Compares what was heard with what the store has now, up to a tick. Says whether any tick had been cut. */
    boolean compareUpTo(long tick) {
        if (cutAt == NONE) {
            return false;
        }
        heard.sort(Comparator.comparingLong(old -> old.batch().tick));
        Map<Identity, Integer> unmatched = new HashMap<>();
        heard.forEach(old -> unmatched.merge(Identity.of(old.batch(), old.row()), 1, Integer::sum));
        List<Correction> fresh = new ArrayList<>();
        for (int i = store.after(cutAt), end = store.after(tick); i < end; i++) {
            EventBatch batch = store.get(i);
            for (int row = 0; row < batch.size; row++) {
                if (unmatched.merge(Identity.of(batch, row), -1, Integer::sum) < 0) {
                    fresh.add(new Correction(batch, row, false));
                }
            }
        }
        for (int i = heard.size() - 1; i >= 0; i--) {
            Correction old = heard.get(i);
            if (unmatched.merge(Identity.of(old.batch(), old.row()), -1, Integer::sum) >= 0) {
                untold.add(old);
            }
        }
        untold.addAll(fresh);
        forgetCut();
        return true;
    }

    void forgetCut() {
        heard.clear();
        cutAt = NONE;
    }

    /** Takes the next: the withdrawn events, latest first, and then the new ones in order. */
    @Nullable
    Correction next() {
        return untold.poll();
    }
}
