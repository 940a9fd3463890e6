package dev.offstage.core.internal.types;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that tells its keys apart by identity, and does not keep them alive. */
public final class WeakIdentityMap<V> {
    private final Map<WeakKey, V> values = new HashMap<>();
    private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

    public @Nullable V get(Object key) {
        return values.isEmpty() ? null : values.get(new WeakKey(key));
    }

    public void put(Object key, V value) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            values.remove((WeakKey) gone);
        }
        values.put(new WeakKey(key, collected), value);
    }
}
