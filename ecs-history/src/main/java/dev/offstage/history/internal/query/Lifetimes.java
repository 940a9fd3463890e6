package dev.offstage.history.internal.query;

import dev.offstage.core.internal.Kernel;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.OptionalLong;
import java.util.function.IntPredicate;

/**
 * When stable ids came and went. They are handed out in order and an entity dies once, so each answer is a binary search.
 * It widens from a tick that was read lately, since a tick nearby is much cheaper where history has to resimulate.
 */
public final class Lifetimes {
    private final Kernel kernel;
    private final KeptTicks kept;
    private final Ticks ticks;
    private final KeptState near;

    public Lifetimes(Kernel kernel, KeptTicks kept, KeptState near) {
        this.kernel = kernel;
        this.kept = kept;
        this.near = near;
        ticks = kept.ticks();
    }

    /** The first kept tick by which it had been created, unless that is the oldest. */
    public OptionalLong created(long stableId) {
        return tickOf(birth(stableId));
    }

    /** The first kept tick by which it had been deleted, unless that is the oldest. */
    public OptionalLong deleted(long stableId) {
        int seen = ticks.floor(near.tick());
        int entity = near.entity(stableId);
        if (entity < 0) {
            seen = birth(stableId);
            entity = seen < ticks.size() ? at(seen).entity(stableId) : -1;
        }
        int id = entity;
        return tickOf(id < 0 ? seen : first(seen, seen, index -> at(index).stableId(id) != stableId));
    }

    private int birth(long stableId) {
        return first(0, ticks.floor(near.tick()), index -> at(index).nextStableId() > stableId);
    }

    private OptionalLong tickOf(int index) {
        return index > 0 && index < ticks.size() ? OptionalLong.of(ticks.tick(index)) : OptionalLong.empty();
    }

    private KeptState at(int index) {
        return ticks.tick(index) == near.tick() ? near : new KeptState(kernel, kept, ticks.tick(index));
    }

    /** The first index from {@code least} on for which a test holds that holds for all later ones; or the count of ticks. */
    private int first(int least, int guess, IntPredicate holds) {
        int low = least;
        int high = ticks.size() - 1;
        if (holds.test(low)) {
            return low;
        } else if (!holds.test(high)) {
            return high + 1;
        }
        // It fails at low and holds at high. Strides double away from the guess, and never pass the middle.
        int probe = Math.max(low + 1, Math.min(high - 1, guess));
        for (long stride = 1; high - low > 1; stride *= 2) {
            boolean held = holds.test(probe);
            low = held ? low : probe;
            high = held ? probe : high;
            int step = (int) Math.min(stride, (high - low) / 2);
            probe = held ? high - step : low + step;
        }
        return high;
    }
}
