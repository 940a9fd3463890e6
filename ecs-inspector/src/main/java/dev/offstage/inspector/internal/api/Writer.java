package dev.offstage.inspector.internal.api;

import dev.offstage.history.Cause;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A {@link Cause} as the page gets it, with its parties named. */
record Writer(
        long tick,
        Cause.Kind kind,
        String name,
        @Nullable Integer player,
        @Nullable Named entity,
        @Nullable Named other,
        String text) {
    private static final int LONGEST_NAME = 2000;

    static Writer of(Cause cause, LongFunction<Named> names) {
        return new Writer(
                cause.tick(),
                cause.kind(),
                Tree.shorten(cause.name(), LONGEST_NAME),
                cause.player() < 0 ? null : cause.player(),
                cause.entity() == 0 ? null : names.apply(cause.entity()),
                cause.other() == 0 ? null : names.apply(cause.other()),
                Tree.shorten(cause.toString(), LONGEST_NAME));
    }
}
