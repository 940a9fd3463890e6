package dev.offstage.history.playback;

import dev.offstage.OffstageException;
import dev.offstage.history.playback.internal.Arguments;
import dev.offstage.history.playback.internal.EventBatch;
import dev.offstage.history.playback.internal.EventStore;
import dev.offstage.history.playback.internal.Loops.Loop;
import dev.offstage.history.playback.internal.PlayPosition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Draws the effects of an {@link EventLog} as they are at a playhead's moment, however that was reached. No particle is
 * recorded: an effect is an event, a seed and a length.
 *
 * <p>It keeps the effects of the channel that it drew last and reads only the ticks that came into reach since, so give
 * each view its own. Use it on the world's thread.
 *
 * <p>An effect that began before the oldest kept tick is still drawn. Its emitter's earlier path is gone, so particles
 * from that time leave from the oldest place that is kept.
 */
public final class Effects<K extends Enum<K>> {
    private final EventLog<K> log;
    private final EventStore store;
    private final PlayPosition position;
    private final Map<K, EffectPool<K>> pools = new HashMap<>();
    private final Comparator<ActiveEffect<K>> order = Comparator.<ActiveEffect<K>>comparingLong(
                    active -> active.event.tick())
            .thenComparingInt(active -> active.row);
    private final double longest;

    /** Those that overlap the ticks from {@link #from} to {@link #to}, in order. */
    private final List<ActiveEffect<K>> actives = new ArrayList<>();

    private long from;
    private long to;
    private int channel;
    private long rewrites = -1;

    private Effects(Builder<K> builder) {
        log = builder.log;
        store = log.store;
        position = builder.playhead.positions.of(log.timeline);
        builder.pools.forEach((kind, pool) -> pools.put(kind, pool.withNoInstances()));
        longest = pools.values().stream().mapToDouble(pool -> pool.length).max().orElse(0);
        store.lingerAtLeast(longest);
    }

    /** Starts with no effects. Kinds of event that get none are not drawn. */
    public static <K extends Enum<K>> Builder<K> builder(Playhead playhead, EventLog<K> log) {
        return new Builder<>(playhead, log);
    }

    /**
     * Draws what is visible on a channel, oldest first, and returns how many effects that was.
     *
     * @param channel or {@link EventLog#EVERY_CHANNEL}
     */
    public int draw(int channel) {
        if (channel != this.channel || rewrites != store.rewrites()) {
            actives.forEach(ActiveEffect::release);
            actives.clear();
            this.channel = channel;
            rewrites = store.rewrites();
            from = Long.MAX_VALUE;
            to = Long.MIN_VALUE;
        }
        if (log.timeline.isEmpty()) {
            return 0;
        }
        double seconds = position.seconds();
        long now = position.line.cursor();
        long earliest = earliestInReach(seconds, now);
        if (earliest != from || now != to) {
            cover(earliest, now);
        }
        int drawn = 0;
        for (int i = 0; i < actives.size(); i++) {
            drawn += actives.get(i).draw(seconds) ? 1 : 0;
        }
        return drawn;
    }

    /** The first tick with an event that may still be visible. */
    private long earliestInReach(double seconds, long now) {
        long earliest = now;
        for (int i = store.after(now) - 1; i >= 0 && store.get(i).seconds + longest > seconds; i--) {
            earliest = store.get(i).tick;
        }
        return earliest;
    }

    private void cover(long newFrom, long newTo) {
        int kept = 0;
        for (int i = 0; i < actives.size(); i++) {
            ActiveEffect<K> active = actives.get(i);
            if (active.event.tick() <= newTo && active.lastTick() >= newFrom) {
                actives.set(kept++, active);
            } else {
                active.release();
            }
        }
        while (actives.size() > kept) {
            actives.remove(actives.size() - 1);
        }
        for (int i = store.after(newFrom - 1), end = store.after(newTo); i < end; i++) {
            if (store.get(i).tick < from || store.get(i).tick > to) {
                addSingles(store.get(i));
            }
        }
        for (Loop loop : store.loops.in(channel)) {
            if (loop.tick <= newTo && loop.stopTick >= newFrom && !(loop.tick <= to && loop.stopTick >= from)) {
                add(log.event(loop.tick, loop.seconds, loop.row, loop.cells), loop.row, loop);
            }
        }
        if (actives.size() > kept) {
            actives.sort(order);
        }
        from = newFrom;
        to = newTo;
    }

    private void addSingles(EventBatch batch) {
        for (int row = 0; row < batch.size; row++) {
            if ((channel == EventLog.EVERY_CHANNEL || batch.get(row, EventBatch.CHANNEL) == channel)
                    && batch.get(row, EventBatch.ROLE) == EventStore.SINGLE) {
                add(log.event(batch, row), row, null);
            }
        }
    }

    private void add(Event<K> event, int row, @Nullable Loop loop) {
        EffectPool<K> pool = pools.get(event.kind());
        if (pool != null) {
            actives.add(new ActiveEffect<>(event, row, loop, pool));
        }
    }

    /** The effect of each kind of event. A bad length, or a second effect for a kind, is refused at once. */
    public static final class Builder<K extends Enum<K>> {
        private final Playhead playhead;
        private final EventLog<K> log;
        private final Map<K, EffectPool<K>> pools = new HashMap<>();

        private Builder(Playhead playhead, EventLog<K> log) {
            this.playhead = playhead;
            this.log = log;
        }

        /**
         * An effect that is a function of its age.
         *
         * @param seconds how long it lasts; for a loop, how long after the stop
         */
        public Builder<K> closedForm(K kind, double seconds, Effect<K> effect) {
            return add(kind, seconds, 0, () -> effect);
        }

        /**
         * An effect that has to be stepped. Steps have one length, so that the frame rate does not show.
         *
         * @param seconds how long it lasts; for a loop, how long after the stop
         * @param factory makes an instance when all others are in use
         */
        public Builder<K> stateful(
                K kind, double seconds, double stepSeconds, Supplier<? extends Effect.Stateful<K>> factory) {
            return add(kind, seconds, Arguments.positive("The step of " + kind, stepSeconds), factory);
        }

        private Builder<K> add(K kind, double seconds, double step, Supplier<? extends Effect<K>> factory) {
            EffectPool<K> pool =
                    new EffectPool<>(Arguments.notNegative("The length of " + kind, seconds), step, factory);
            if (pools.putIfAbsent(kind, pool) != null) {
                throw new OffstageException(kind + " has an effect already. Draw both in one, or build two Effects.");
            }
            return this;
        }

        /** The effects. From now on the log keeps an event for as long as its effect reaches into a kept tick. */
        public Effects<K> build() {
            return new Effects<>(this);
        }
    }
}
