package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.HeapSizes;
import java.util.IdentityHashMap;

/** The large objects that one table's strips keep alive. Each is counted once, for as long as any strip holds it. */
final class LargeObjects {
    /** A smaller one is counted by each strip that lets go of it. */
    static final int LEAST_BYTES = 512;

    /** With a key and a value in a map that may be only a quarter full. */
    private static final int ENTRY_BYTES = HeapSizes.ofInstance(Entry.class) + 8 * HeapSizes.REFERENCE;

    private static final class Entry {
        final long bytes;
        int holders;

        Entry(long bytes) {
            this.bytes = bytes;
        }
    }

    private final IdentityHashMap<Object, Entry> entries = new IdentityHashMap<>(2);
    private long bytes;

    long bytes() {
        return bytes;
    }

    /** Zero for one that is not held. */
    long bytesOf(Object object) {
        Entry entry = entries.isEmpty() ? null : entries.get(object);
        return entry == null ? 0 : entry.bytes;
    }

    /** Returns the bytes that this adds. */
    long hold(Object object, long objectBytes) {
        Entry entry = entries.computeIfAbsent(object, unused -> new Entry(objectBytes));
        long added = entry.holders++ == 0 ? entry.bytes + ENTRY_BYTES : 0;
        bytes += added;
        return added;
    }

    /** Returns the bytes that this frees. */
    long release(Object object) {
        Entry entry = requireNonNull(entries.get(object));
        if (--entry.holders > 0) {
            return 0;
        }
        entries.remove(object);
        bytes -= entry.bytes + ENTRY_BYTES;
        return entry.bytes + ENTRY_BYTES;
    }
}
