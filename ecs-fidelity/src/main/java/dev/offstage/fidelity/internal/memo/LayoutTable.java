package dev.offstage.fidelity.internal.memo;

import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.function.ToLongFunction;

/**
 * Numbers layouts by content. An index is never given to a second content, whatever is forgotten or rewound, so a
 * remembered leg is either right or out of reach. Layouts that rooms have let go of are kept in case they come back, as
 * when a door shuts and opens, within a bound in bytes.
 */
public final class LayoutTable {
    /** A layout, and the index that it shares with its equals. */
    public record Indexed(Object layout, long index) {}

    /** Two motions can do different things in one layout, so each has its own index for it. */
    private record Key(int user, Object layout) {}

    private static final class Entry {
        final Indexed indexed;
        /** 0 until a room has let go of it. */
        long bytes;

        Entry(Indexed indexed) {
            this.indexed = indexed;
        }
    }

    /** From the one that was asked for longest ago. */
    private final Object2ObjectLinkedOpenHashMap<Object, Entry> byContent = new Object2ObjectLinkedOpenHashMap<>();

    private final int capacity;
    private final long maxBytes;
    private final ToLongFunction<Object> weigher;
    private long bytes;
    private long nextIndex;

    public LayoutTable(int capacity, long maxBytes, ToLongFunction<Object> weigher) {
        this.capacity = capacity;
        this.maxBytes = maxBytes;
        this.weigher = weigher;
    }

    public Indexed intern(int user, Object layout) {
        Object key = keyOf(user, layout);
        Entry known = byContent.getAndMoveToLast(key);
        if (known == null) {
            if (byContent.size() == capacity) {
                bytes -= byContent.removeFirst().bytes;
            }
            known = new Entry(new Indexed(layout, nextIndex++));
            byContent.put(key, known);
        }
        return known.indexed;
    }

    /** Says that a room no longer has this layout, so that the table may be all that keeps it alive. */
    public void release(int user, Object layout) {
        Entry known = byContent.get(keyOf(user, layout));
        if (known != null && known.bytes == 0) {
            known.bytes = Math.max(1, weigher.applyAsLong(known.indexed.layout()));
            bytes += known.bytes;
            while (bytes > maxBytes) {
                bytes -= byContent.removeFirst().bytes;
            }
        }
    }

    public int size() {
        return byContent.size();
    }

    public void clear() {
        byContent.clear();
        bytes = 0;
    }

    private static Object keyOf(int user, Object layout) {
        return user == 0 ? layout : new Key(user, layout); // so that the main motion's edits make no garbage
    }
}
