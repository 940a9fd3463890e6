package dev.offstage.core.internal.types;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that tells its keys apart by identity, and does not keep them alive. */
public final class WeakIdentityMap<V> {
    @SuppressWarnings("ReferenceEquality")
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object object, @Nullable ReferenceQueue<Object> collected) {
            super(object, collected);
            hash = System.identityHashCode(object);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this || (other instanceof Key key && get() != null && key.get() == get());
        }
    }

    private final Map<Key, V> values = new HashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    public @Nullable V get(Object key) {
        return values.isEmpty() ? null : values.get(new Key(key, null));
    }

    public void put(Object key, V value) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            values.remove((Key) gone);
        }
        values.put(new Key(key, collected), value);
    }
}
