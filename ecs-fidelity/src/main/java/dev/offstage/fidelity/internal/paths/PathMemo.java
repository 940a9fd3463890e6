package dev.offstage.fidelity.internal.paths;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Paths and routes, within one bound on their size. What was used longest ago makes way. */
final class PathMemo {
    /** A map's entry, a key and the objects around a value's arrays. */
    private static final int OVERHEAD = 200;

    private record Entry(Object value, long bytes) {}

    private final Map<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long maxBytes;
    private long bytes;

    PathMemo(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** About how much it holds. */
    long bytes() {
        return bytes;
    }

    boolean isEnabled() {
        return maxBytes > 0;
    }

    @Nullable
    Object get(Object key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value;
    }

    void put(Object key, Object value, long valueBytes) {
        Entry entry = new Entry(value, OVERHEAD + valueBytes);
        Entry old = entries.put(key, entry);
        bytes += entry.bytes - (old == null ? 0 : old.bytes);
        for (Iterator<Entry> oldest = entries.values().iterator(); bytes > maxBytes; oldest.remove()) {
            bytes -= oldest.next().bytes;
        }
    }

    void clear() {
        entries.clear();
        bytes = 0;
    }
}
