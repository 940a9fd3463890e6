package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.tick.TickBuckets;

/**
 * The arrivals of the flights that are on a course, by tick. An entry holds all that offering a flight to a
 * recipient needs, so a tick reads its arrivals from one run of memory, and nothing by the flight's id.
 *
 * <p>That works because no entry is ever stale: a flight that leaves its course takes its entry out.
 */
final class Timetable {
    /** More ticks than any leg has. */
    private static final int LAP = 2 * Legs.HORIZON;

    private static final int STABLE_ID = 0;
    private static final int ENTITY_AND_RECIPIENT = 1;
    private static final int CARGO = 2;
    private static final int STAMP = 3;
    private static final int WIDTH = 4;

    private final TickBuckets buckets = new TickBuckets(LAP, WIDTH);

    /** The first tick after {@code now} that has an arrival, or {@code Scheduled.NEVER}. */
    long nextAfter(long now) {
        return buckets.nextAfter(now);
    }

    /** Adds a flight that has no entry, and returns the entry's offset. */
    int add(long tick, int entity, long stableId, KnownLeg leg, long cargo) {
        int at = buckets.add(tick);
        long[] words = buckets.words();
        words[at + STABLE_ID] = stableId;
        words[at + ENTITY_AND_RECIPIENT] = (long) leg.offeredTo << 32 | entity;
        words[at + CARGO] = cargo;
        words[at + STAMP] = leg.stamp;

        return at;
    }

    /** Removes an entry, and returns the entity whose entry takes its offset, or its own if none does. */
    int remove(long tick, int offset) {
        buckets.remove(tick, offset);
        return (int) buckets.words()[offset + ENTITY_AND_RECIPIENT];
    }

    /** Takes out a tick's entries, and returns their number. The methods below read them by index, until the next call. */
    int take(long tick) {
        return buckets.take(tick);
    }

    long stableId(int index) {
        return word(index, STABLE_ID);
    }

    int entity(int index) {
        return (int) word(index, ENTITY_AND_RECIPIENT);
    }

    int recipient(int index) {
        return (int) (word(index, ENTITY_AND_RECIPIENT) >> 32);
    }

    long cargo(int index) {
        return word(index, CARGO);
    }

    long stamp(int index) {
        return word(index, STAMP);
    }

    private long word(int index, int column) {
        return buckets.taken()[index * WIDTH + column];
    }
}
