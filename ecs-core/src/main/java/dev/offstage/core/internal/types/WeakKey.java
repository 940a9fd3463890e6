package dev.offstage.core.internal.types;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A key for a hash table that stands for an object by its identity, and does not keep it alive. */
@SuppressWarnings("ReferenceEquality")
public final class WeakKey extends WeakReference<Object> {
    private final int hash;

    public WeakKey(Object object) {
        this(object, null);
    }

    WeakKey(Object object, @Nullable ReferenceQueue<Object> collected) {
        super(object, collected);
        hash = System.identityHashCode(object);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof WeakKey key && get() != null && key.get() == get());
    }
}
