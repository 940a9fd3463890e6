package dev.offstage.history.internal.log;

import dev.offstage.core.internal.engine.table.Table;
import dev.offstage.core.internal.engine.value.Node;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The references that one strip mentions, each once. Index 0 is null. */
final class Dictionary {
    /** Heap bytes of an entry in the list, and in the look-up tables while the strip is open. */
    private static final int ENTRY = 6;

    private static final int LOOKUP_ENTRY = 40;

    /** Equal nodes and strings are interchangeable. Anything else is only itself. */
    private static final Hash.Strategy<@Nullable Object> SAME = new Hash.Strategy<>() {
        @Override
        public int hashCode(@Nullable Object value) {
            return value instanceof Node || value instanceof String ? value.hashCode() : System.identityHashCode(value);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object a, @Nullable Object b) {
            return a == b || ((a instanceof Node || a instanceof String) && a.equals(b));
        }
    };

    private final ArrayList<@Nullable Object> values = new ArrayList<>(Collections.singletonList(null));
    private final Table table;
    private @Nullable Object2IntOpenCustomHashMap<@Nullable Object> indexes;
    private long weight;

    Dictionary(Table table) {
        this.table = table;
    }

    @Nullable
    Object get(long index) {
        return values.get((int) index);
    }

    /**
     * A node in a keyframe weighs all that is below it, which covers what the strip's other nodes share with older
     * strips. A leaf in a keyframe weighs nothing: the strip in which it was replaced is the last to keep it alive.
     */
    int indexOf(@Nullable Object value, int refColumn, boolean inKeyframe) {
        if (value == null) {
            return 0;
        }
        if (indexes == null) {
            indexes = new Object2IntOpenCustomHashMap<>(SAME);
            for (int i = 1; i < values.size(); i++) {
                indexes.put(values.get(i), i);
            }
        }
        int index = indexes.getInt(value);
        if (index == 0) {
            index = values.size();
            values.add(value);
            indexes.put(value, index);
            if (value instanceof Node node) {
                weight += inKeyframe ? node.bytes : node.freshBytes;
            } else if (!inKeyframe) {
                weight += table.weigh(refColumn, value);
            }
        } else if (inKeyframe && value instanceof Node node) {
            weight += node.bytes - Math.min(node.bytes, node.freshBytes);
        }
        return index;
    }

    /** Gives up the look-up tables until an entry is added again. */
    void seal() {
        indexes = null;
        values.trimToSize();
    }

    long bytes() {
        return 64
                + weight
                + (long) values.size() * ENTRY
                + (indexes == null ? 0 : 320 + (long) values.size() * LOOKUP_ENTRY);
    }
}
