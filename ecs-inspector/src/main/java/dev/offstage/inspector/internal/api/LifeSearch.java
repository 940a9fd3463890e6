package dev.offstage.inspector.internal.api;

import dev.offstage.history.Past;
import dev.offstage.inspector.internal.server.Query;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds what {@link Past#created} and {@link Past#deleted} do, but reads only one tick in each step. Where history has to run
 * the game again for each, those would hold it up for many frames.
 */
final class LifeSearch implements Query {
    /** Each is a kept tick, or null if there is no such tick. {@code last} is the last on which it lives. */
    record Life(
            long id,
            @Nullable Long created,
            @Nullable Long deleted,
            @Nullable Long last) {}

    /** Closes in on the first tick of a range from which on a test holds: the ends first, then outwards from a guess. */
    private static final class Bisection {
        private final LongPredicate test;
        private final long first;
        private final long last;
        private long fails;
        private long holds;
        private long next;
        private long stride = 1;

        Bisection(long first, long last, long guess, LongPredicate test) {
            this.first = first;
            this.last = last;
            this.test = test;
            fails = first - 1;
            holds = last + 1;
            next = guess;
        }

        boolean isDone() {
            return holds - fails <= 1;
        }

        void probe() {
            boolean atEnd = fails < first || holds > last;
            long tick = fails < first ? first : holds > last ? last : Math.max(fails + 1, Math.min(holds - 1, next));
            boolean held = test.test(tick);
            fails = held ? fails : tick;
            holds = held ? tick : holds;
            if (!atEnd) {
                stride = Math.max(1, Math.min(2 * stride, (holds - fails) / 2));
                next = held ? holds - stride : fails + stride;
            }
        }
    }

    private final Past past;
    private final long id;
    private final Bisection birth;
    private @Nullable Bisection death;

    /** @param near a tick that is likely to be near its creation */
    LifeSearch(Past past, long id, long near) {
        this.past = past;
        this.id = id;
        birth = new Bisection(
                past.oldest(), past.newest(), near, tick -> past.lastStableId(past.keptTick(tick, 0)) >= id);
    }

    @Override
    public @Nullable Life step() {
        if (!birth.isDone()) {
            birth.probe();
            return null;
        } else if (death == null) {
            death = new Bisection(
                    birth.holds, birth.last, birth.holds, tick -> !past.isAlive(id, past.keptTick(tick, 0)));
        }
        if (!death.isDone()) {
            death.probe();
            return null;
        }
        return new Life(
                id,
                inside(birth.holds),
                inside(death.holds),
                death.holds > birth.holds ? past.keptTick(death.fails, 0) : null);
    }

    /** What had happened by the oldest tick has no tick of its own. */
    private @Nullable Long inside(long tick) {
        return tick > birth.first && tick <= birth.last ? tick : null;
    }

    @Override
    public double progress() {
        return death == null ? 0 : 0.5;
    }
}
