package dev.offstage.history.playback;

import dev.offstage.OffstageException;
import dev.offstage.history.playback.Loops.Loop;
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
 */
public final class Effects<K extends Enum<K>> {
    private final EventLog<K> log;
    private final Journal journal;
    private final Track track;
    private final Map<K, Look<K>> looks = new HashMap<>();
    private final Comparator<Cue<K>> order =
            Comparator.<Cue<K>>comparingLong(cue -> cue.event.tick()).thenComparingInt(cue -> cue.row);
    private final double longest;

    /** Those that overlap the ticks from {@link #from} to {@link #to}, in order. */
    private final List<Cue<K>> cues = new ArrayList<>();

    private long from;
    private long to;
    private int channel;
    private long rewrites = -1;

    private Effects(Builder<K> builder) {
        log = builder.log;
        journal = log.journal;
        track = builder.playhead.tracks.of(log.timeline);
        builder.looks.forEach((kind, look) -> looks.put(kind, look.withNoInstances()));
        longest = looks.values().stream().mapToDouble(look -> look.length).max().orElse(0);
        journal.lingerAtLeast(longest);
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
        if (channel != this.channel || rewrites != journal.rewrites()) {
            cues.forEach(Cue::release);
            cues.clear();
            this.channel = channel;
            rewrites = journal.rewrites();
            from = Long.MAX_VALUE;
            to = Long.MIN_VALUE;
        }
        if (log.timeline.isEmpty()) {
            return 0;
        }
        double seconds = track.seconds();
        long now = track.recording.cursor();
        long earliest = earliestInReach(seconds, now);
        if (earliest != from || now != to) {
            cover(earliest, now);
        }
        int drawn = 0;
        for (int i = 0; i < cues.size(); i++) {
            drawn += cues.get(i).draw(seconds) ? 1 : 0;
        }
        return drawn;
    }

    /** The first tick with an event that may still be visible. */
    private long earliestInReach(double seconds, long now) {
        long earliest = now;
        for (int i = journal.after(now) - 1; i >= 0 && journal.get(i).seconds + longest > seconds; i--) {
            earliest = journal.get(i).tick;
        }
        return earliest;
    }

    private void cover(long newFrom, long newTo) {
        int kept = 0;
        for (int i = 0; i < cues.size(); i++) {
            Cue<K> cue = cues.get(i);
            if (cue.event.tick() <= newTo && cue.lastTick() >= newFrom) {
                cues.set(kept++, cue);
            } else {
                cue.release();
            }
        }
        while (cues.size() > kept) {
            cues.remove(cues.size() - 1);
        }
        for (int i = journal.after(newFrom - 1), end = journal.after(newTo); i < end; i++) {
            if (journal.get(i).tick < from || journal.get(i).tick > to) {
                addSingles(journal.get(i));
            }
        }
        for (Loop loop : journal.loops.in(channel)) {
            if (loop.tick <= newTo && loop.stopTick >= newFrom && !(loop.tick <= to && loop.stopTick >= from)) {
                add(log.event(loop.tick, loop.seconds, loop.row, loop.cells), loop.row, loop);
            }
        }
        if (cues.size() > kept) {
            cues.sort(order);
        }
        from = newFrom;
        to = newTo;
    }

    private void addSingles(Batch batch) {
        for (int row = 0; row < batch.size; row++) {
            if ((channel == EventLog.EVERY_CHANNEL || batch.get(row, Batch.CHANNEL) == channel)
                    && batch.get(row, Batch.ROLE) == Journal.SINGLE) {
                add(log.event(batch, row), row, null);
            }
        }
    }

    private void add(Event<K> event, int row, @Nullable Loop loop) {
        Look<K> look = looks.get(event.kind());
        if (look != null) {
            cues.add(new Cue<>(event, row, loop, look));
        }
    }

    /** The effect of each kind of event. A bad length, or a second effect for a kind, is refused at once. */
    public static final class Builder<K extends Enum<K>> {
        private final Playhead playhead;
        private final EventLog<K> log;
        private final Map<K, Look<K>> looks = new HashMap<>();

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
            return add(kind, seconds, Numbers.positive("The step of " + kind, stepSeconds), factory);
        }

        private Builder<K> add(K kind, double seconds, double step, Supplier<? extends Effect<K>> factory) {
            Look<K> look = new Look<>(Numbers.notNegative("The length of " + kind, seconds), step, factory);
            if (looks.putIfAbsent(kind, look) != null) {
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
