package dev.offstage.core.internal.world;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Guards a world of which only the {@link Watched watched} entities have been rewound, while all others are still at a
 * later tick. Whatever is about to read or run more than that asks here first, and has the rest rewound.
 */
public final class PartialWorld {
    private @Nullable Watched watched;
    /** Null while the world is whole, and until its hooks are guarded while it is being written. */
    private @Nullable IntPredicate isRewound;

    private Runnable completion = () -> {};

    private boolean writing;

    public void setWatched(Watched watched) {
        this.watched = watched;
    }

    /** Null in a world without rooms. */
    public @Nullable Watched watched() {
        return watched;
    }

    /** Begins to guard. {@code completion} has to call {@link #lift}, and put the whole world at the same tick. */
    public void guard(IntPredicate isRewound, Runnable completion) {
        this.isRewound = isRewound;
        this.completion = completion;
        writing = false;
    }

    /** Guards single entities while the watched ones are being written. The rest cannot follow then, so it only reports. */
    public void guardWhileWriting(IntPredicate isRewound, Runnable report) {
        guard(isRewound, report);
        writing = true;
    }

    public void lift() {
        isRewound = null;
    }

    public boolean isGuarded() {
        return isRewound != null && !writing;
    }

    /** Makes sure that the whole world is at its tick. */
    public void requireWhole() {
        if (isGuarded()) {
            completion.run();
        }
    }

    /** Makes sure that whoever has this id, if anybody, is as at the world's tick. */
    public void require(int entity) {
        if (!has(entity)) {
            completion.run();
        }
    }

    /** Whether that is so already. */
    public boolean has(int entity) {
        return isRewound == null || isRewound.test(entity);
    }
}
