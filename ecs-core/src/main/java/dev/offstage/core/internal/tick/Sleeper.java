package dev.offstage.core.internal.tick;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Says when a system, or something else that runs in every tick, next has work, so that idle ticks can be skipped.
 *
 * @param nextDue the first tick on which it has work: one that has passed means the next, and a negative one never
 * @param obstacle if it is due only because nobody has said otherwise: what it is, and how to let it sleep
 * @param system the index of the system, if it is one that need not be asked while it is disabled; otherwise -1
 */
record Sleeper(LongSupplier nextDue, @Nullable String obstacle, int system) {
    Sleeper(LongSupplier nextDue, @Nullable String obstacle) {
        this(nextDue, obstacle, -1);
    }
}
