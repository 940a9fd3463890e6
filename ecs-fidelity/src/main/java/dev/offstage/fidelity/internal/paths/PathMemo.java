package dev.offstage.fidelity.internal.paths;

import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import org.jspecify.annotations.Nullable;

/** All that searches remember, within one bound on its size. When it is full, entries that are not being asked for go. */
final class PathMemo {
    private final ObjectLinkedOpenHashSet<MemoEntry> entries = new ObjectLinkedOpenHashSet<>(16, 0.4f);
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
    MemoEntry get(MemoEntry key) {
        MemoEntry known = entries.get(key);
        if (known != null) {
            known.used = true;
        }
        return known;
    }

    /** Takes the place of any entry with the same key. */
    void put(MemoEntry entry) {
        MemoEntry old = entries.get(entry);
        if (old != null) {
            entries.remove(old);
            bytes -= old.bytes();
        }
        entries.add(entry);
        bytes += entry.bytes();
        while (bytes > maxBytes) {
            MemoEntry oldest = entries.removeFirst();
            if (oldest.used) {
                oldest.used = false;
                entries.add(oldest);
            } else {
                bytes -= oldest.bytes();
                oldest.dropped();
            }
        }
    }

    void clear() {
        entries.clear();
        bytes = 0;
    }
}
