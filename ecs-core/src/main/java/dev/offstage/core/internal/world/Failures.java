package dev.offstage.core.internal.world;

import org.jspecify.annotations.Nullable;

/** Collects the exceptions of work that has to go on after one. The first is thrown later, with the others as suppressed. */
public final class Failures {
    private @Nullable Throwable first;

    @SuppressWarnings("ReferenceEquality")
    public void add(Throwable failure) {
        if (first == null) {
            first = failure;
        } else if (first != failure) {
            first.addSuppressed(failure);
        }
    }

    /** Runs an action, and holds back whatever it throws. */
    public void run(Runnable action) {
        try {
            action.run();
        } catch (Throwable failure) {
            add(failure);
        }
    }

    public boolean isEmpty() {
        return first == null;
    }

    /** Throws the first as it is, also if it is a checked exception, as Kotlin's may be. */
    public void throwFirst() {
        if (first != null) {
            Failures.<RuntimeException>throwAs(first);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void throwAs(Throwable failure) throws T {
        throw (T) failure;
    }
}
