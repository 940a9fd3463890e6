package dev.offstage.core.internal.types;

import dev.offstage.core.internal.platform.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Stands, in a frozen value, for an object that a system's field leads to and that is not looked into, such as a socket
 * or a callback. A restore puts the same reference back.
 */
@SuppressWarnings("ReferenceEquality")
public record HeldReference(Object object) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HeldReference held && held.object == object;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(object);
    }

    @Override
    public String toString() {
        return Platform.isLambda(object.getClass())
                ? "a lambda"
                : "a " + object.getClass().getName();
    }
}
