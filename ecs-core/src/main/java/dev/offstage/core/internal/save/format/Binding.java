package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.shape.Refills;
import org.jspecify.annotations.Nullable;

/** The building of one object or container, which takes the values in it one at a time. */
abstract class Binding {
    /** Null while it waits for the values that it is made from. */
    @Nullable
    Object object;

    @Nullable
    Binding parent;

    /** Whether it leads to an object that was not done when this one was. */
    boolean incomplete;

    boolean done;

    abstract boolean hasNext();

    abstract @Nullable Object nextSaved();

    abstract DeclaredType nextDeclared();

    abstract String nextStep();

    /** Whether the next value is for an immutable field. */
    boolean isNextImmutable() {
        return false;
    }

    /** Takes the next value, and moves on. */
    abstract void take(@Nullable Object value, boolean isIncomplete);

    /** Call when it has all its values. */
    abstract void build(Refills refills);
}
