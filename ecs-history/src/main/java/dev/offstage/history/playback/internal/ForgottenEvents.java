package dev.offstage.history.playback.internal;

import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.PastReader;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps an event store within its share where history resimulates. It forgets the batches farthest from the tick being shown,
 * and has them logged again when they are read. With dense history it has no limit, and forgets nothing.
 */
public final class ForgottenEvents {
    /** How many kept ticks are logged again at a time for a reader. */
    private static final int READ_AT_ONCE = 1024;

    final TickRanges ticks = new TickRanges();

    /** What has been logged again, and waits for the run to be confirmed. */
    final List<EventBatch> unconfirmed = new ArrayList<>();

    private final Line line;
    private final PastReader past;
    private final EventBatches batches;
    private long maxBytes = Long.MAX_VALUE;
    private double sparedSeconds;

    ForgottenEvents(Line line, PastReader past, EventBatches batches) {
        this.line = line;
        this.past = past;
        this.batches = batches;
    }

    boolean has(long tick) {
        return ticks.firstIn(tick, tick) == tick;
    }

    /** Makes sure of the events from one tick to another, either way, or of the first of them. Returns how far it has. */
    public long recallTowards(long from, long target) {
        if (!hasAnyBetween(from, target)) {
            return target;
        }
        long ahead = line.ticks().beside(from, target < from ? -READ_AT_ONCE : READ_AT_ONCE);
        long reached = target < from ? Math.max(target, ahead) : Math.min(target, ahead);
        if (hasAnyBetween(from, reached)) {
            fit();
            past.logAgain(Math.min(from, reached), Math.max(from, reached));
        }
        return reached;
    }

    private boolean hasAnyBetween(long a, long b) {
        return ticks.firstIn(Math.min(a, b), Math.max(a, b)) != Long.MAX_VALUE;
    }

    void confirm(long from, long to) {
        batches.merge(unconfirmed);
        unconfirmed.clear();
        ticks.remove(from, to);
    }

    /** Forgets a range of ticks, if they can be logged again. */
    public void forget(long from, long to) {
        Ticks kept = line.ticks();
        if (maxBytes != Long.MAX_VALUE && kept.size() > 0) {
            long first = Math.max(from, kept.oldest() + 1);
            batches.forget(tick -> first <= tick && tick <= to);
            ticks.add(first, Math.min(to, kept.newest()));
        }
    }

    /** Sets its share, and the time before the tick being shown that is kept whatever the share. */
    void limit(long bytes, double seconds) {
        maxBytes = bytes;
        sparedSeconds = seconds;
        fit();
    }

    /** Gets within its share, as after reading. It leaves a quarter free, so that this is seldom any work. */
    public void fit() {
        if (batches.unpinnedBytes() <= maxBytes) {
            return;
        }
        Ticks kept = line.ticks();
        long near = line.cursor();
        int low = batches.after(kept.before(near, sparedSeconds) - 1);
        int high = batches.after(near);
        long bytes = 0;
        for (int i = low; i < high; i++) {
            bytes += batches.get(i).bytes();
        }
        while (bytes < maxBytes * 3 / 4 && (low > 0 || high < batches.size())) {
            boolean earlier = high == batches.size()
                    || (low > 0 && near - batches.get(low - 1).tick < batches.get(high).tick - near);
            bytes += batches.get(earlier ? --low : high++).bytes();
        }
        long from = low == 0 ? Long.MIN_VALUE : batches.get(low - 1).tick + 1;
        long to = high == batches.size() ? kept.newest() : batches.get(high).tick - 1;
        batches.forget(tick -> tick < from || tick > to);
        ticks.add(kept.oldest() + 1, Math.max(from, kept.oldest()) - 1);
        ticks.add(to + 1, kept.newest());
    }
}
