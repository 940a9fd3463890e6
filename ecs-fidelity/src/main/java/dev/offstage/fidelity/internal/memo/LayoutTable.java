package dev.offstage.fidelity.internal.memo;

import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;

/**
 * Numbers layouts by content. An index is never given to a second content, whatever is forgotten or rewound, so a
 * remembered leg is either right or out of reach.
 */
public final class LayoutTable {
    private final Object2ObjectLinkedOpenHashMap<Object, Indexed> byContent = new Object2ObjectLinkedOpenHashMap<>();
    private final int capacity;
    private long nextIndex;

    /** A layout, and the index that it shares with its equals. */
    public record Indexed(Object layout, long index) {}

    /** Two motions can do different things in one layout, so each has its own index for it. */
    private record Key(int user, Object layout) {}

    public LayoutTable(int capacity) {
        this.capacity = capacity;
    }

    public Indexed intern(int user, Object layout) {
        Object key = user == 0 ? layout : new Key(user, layout); // so that the main motion's edits make no garbage
        Indexed known = byContent.getAndMoveToLast(key);
        if (known == null) {
            if (byContent.size() == capacity) {
                byContent.removeFirst();
            }
            known = new Indexed(layout, nextIndex++);
            byContent.put(key, known);
        }
        return known;
    }

    public int size() {
        return byContent.size();
    }

    public void clear() {
        byContent.clear();
    }
}
