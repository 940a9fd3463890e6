package dev.offstage.history.playback.internal;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The events that one listener has heard and that have not been played back since. Only those can be withdrawn. */
final class HeardEvents {
    /** Of so many ticks with events, the latest. That is over a minute, so it reaches further than a rollback does. */
    private static final int MAX_TICKS = 4096;

    /** One event. */
    record Entry(EventBatch batch, int row) {
        int get(int column) {
            return batch.get(row, column);
        }
    }

    private static final class OfTick {
        final BitSet rows = new BitSet();

        /** By row, the event as it was heard, where a correction has recorded it again since. */
        @Nullable
        Map<Integer, Entry> earlier;
    }

    private final TreeMap<Long, OfTick> ticks = new TreeMap<>();

    /** Notes that an event has been told, forward or back. */
    void set(EventBatch batch, int row, boolean heard) {
        OfTick events = heard ? of(batch.tick) : ticks.get(batch.tick);
        if (events != null) {
            events.rows.set(row, heard);
            if (events.earlier != null) {
                events.earlier.remove(row);
            }
        }
    }

    /** Notes that an event is one that was heard before its tick was recorded again. */
    void carryOver(Entry event, Entry asHeard) {
        OfTick events = of(event.batch.tick);
        events.rows.set(event.row);
        events.earlier = events.earlier == null ? new HashMap<>() : events.earlier;
        events.earlier.put(event.row, asHeard);
    }

    private OfTick of(long tick) {
        if (ticks.size() > MAX_TICKS) {
            ticks.pollFirstEntry();
        }
        return ticks.computeIfAbsent(tick, unused -> new OfTick());
    }

    /** The event as the listener heard it, or null if it did not. */
    @Nullable
    Entry asHeard(Entry event) {
        OfTick events = ticks.get(event.batch.tick);
        if (events == null || !events.rows.get(event.row)) {
            return null;
        }
        return events.earlier == null ? event : events.earlier.getOrDefault(event.row, event);
    }

    void cutAfter(long tick) {
        ticks.tailMap(tick, false).clear();
    }
}
