package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The objects that one strip mentions, each once. Index 0 is null.
 *
 * <p>An object's heap is counted for the strip in which the state drops it, because that strip is the last to keep it
 * alive. Until then it counts as the game's.
 */
final class StripObjects {
    /** Compares strings by content, and all other objects by identity. */
    private static final Hash.Strategy<@Nullable Object> SAME = new Hash.Strategy<>() {
        @Override
        public int hashCode(@Nullable Object value) {
            return value instanceof String ? value.hashCode() : System.identityHashCode(value);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object a, @Nullable Object b) {
            return a == b || (a instanceof String && a.equals(b));
        }
    };

    /** What it needs only while its strip grows. */
    private static final class Lookup {
        final Object2IntOpenCustomHashMap<@Nullable Object> indexes = new Object2IntOpenCustomHashMap<>(2, SAME);

        /** By index: the last segment after which the state was known to hold the object, or {@link #WEIGHED}. */
        final IntArrayList heldAfter = new IntArrayList(2);

        /** Of the segment at hand: the index of each object that was let go of, and where that was. */
        final IntArrayList dropped = new IntArrayList(0);

        int segment = 1;
    }

    private static final int OWN_BYTES = HeapSizes.ofInstance(StripObjects.class);
    private static final int LOOKUP_BYTES = HeapSizes.ofInstances(Lookup.class, Object2IntOpenCustomHashMap.class);

    private static final int WEIGHED = -1;
    private static final int STEP = 4;

    private final ArrayList<@Nullable Object> values = new ArrayList<>(Collections.singletonList(null));
    private final TableLog table;
    private @Nullable Lookup lookup;
    private @Nullable List<Object> large;
    private int weight;
    private long largeWeight;

    /**
     * For each segment that added or weighed something, four numbers: how many segments there were with it, and how many
     * values, light bytes and large objects.
     */
    private final IntArrayList steps = new IntArrayList(0);

    StripObjects(TableLog table) {
        this.table = table;
    }

    @Nullable
    Object get(long index) {
        return values.get((int) index);
    }

    /** The index of an object that the state holds after this segment. */
    int held(@Nullable Object value) {
        int index = indexOf(value);
        if (index > 0 && lookup().heldAfter.getInt(index) != WEIGHED) {
            lookup().heldAfter.set(index, lookup().segment);
        }
        return index;
    }

    /** The index of an object that a place has let go of. The place is as for {@link TableLog#weigh}. */
    int dropped(@Nullable Object value, int place) {
        int index = indexOf(value);
        if (index > 0 && lookup().heldAfter.getInt(index) != WEIGHED) {
            lookup().dropped.add(index);
            lookup().dropped.add(place);
        }
        return index;
    }

    private int indexOf(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        int index = lookup().indexes.getInt(value);
        if (index == 0) {
            index = values.size();
            values.add(value);
            lookup().indexes.put(value, index);
            lookup().heldAfter.add(0);
        }
        return index;
    }

    private Lookup lookup() {
        if (lookup == null) {
            lookup = new Lookup();
            lookup.heldAfter.size(values.size());
            for (int i = 1; i < values.size(); i++) {
                lookup.indexes.put(values.get(i), i);
            }
        }
        return lookup;
    }

    /** Weighs what the segment let go of, apart from what it only moved. It is the last of so many. */
    void endSegment(int segments) {
        Lookup open = lookup;
        if (open == null) {
            return;
        }
        for (int i = 0; i < open.dropped.size(); i += 2) {
            int index = open.dropped.getInt(i);
            int heldAfter = open.heldAfter.getInt(index);
            if (heldAfter != WEIGHED && heldAfter != open.segment) {
                open.heldAfter.set(index, WEIGHED);
                weigh(requireNonNull(values.get(index)), open.dropped.getInt(i + 1));
            }
        }
        open.dropped.clear();
        open.segment++;
        int largeCount = large == null ? 0 : large.size();
        if (values.size() != lastStep(1, 1) || weight != lastStep(2, 0) || largeCount != lastStep(3, 0)) {
            steps.add(segments);
            steps.add(values.size());
            steps.add(weight);
            steps.add(largeCount);
        }
    }

    private int lastStep(int number, int atFirst) {
        return steps.isEmpty() ? atFirst : steps.getInt(steps.size() - STEP + number);
    }

    /** Lets go of whatever the segments after so many brought, and takes back what they weighed. */
    void cut(int segments) {
        int before = steps.size();
        while (lastStep(0, 0) > segments) {
            steps.size(steps.size() - STEP);
        }
        List<@Nullable Object> later = values.subList(lastStep(1, 1), values.size());
        if (lookup != null && steps.size() < before) {
            later.forEach(lookup.indexes::removeInt);
            lookup.heldAfter.clear();
            lookup.heldAfter.size(lastStep(1, 1));
        }
        later.clear();
        weight = lastStep(2, 0);
        releaseFrom(lastStep(3, 0));
    }

    private void weigh(Object value, int place) {
        long bytes = table.large.bytesOf(value);
        bytes = bytes > 0 ? bytes : table.weigh(value, place);
        if (bytes < LargeObjects.LEAST_BYTES) {
            weight += (int) bytes;
        } else {
            large = large != null ? large : new ArrayList<>();
            large.add(value);
            largeWeight += table.large.hold(value, bytes);
        }
    }

    /** Frees the look-up tables until an entry is added again. */
    void seal() {
        lookup = null;
        values.trimToSize();
        steps.trim();
    }

    /** Call when its strip is dropped. */
    void release() {
        releaseFrom(0);
    }

    private void releaseFrom(int kept) {
        while (large != null && large.size() > kept) {
            largeWeight = Math.max(0, largeWeight - table.large.release(large.remove(large.size() - 1)));
        }
    }

    /** Without the large objects, which its table counts. */
    long bytes() {
        long bytes = OWN_BYTES
                + weight
                + HeapSizes.ofList(steps.elements().length)
                + HeapSizes.ofList(values.size() + 1)
                + (large == null ? 0 : HeapSizes.ofList(10 + large.size() * 3L / 2));
        if (lookup == null) {
            return bytes;
        }
        long slots = HashCommon.arraySize(values.size(), Hash.DEFAULT_LOAD_FACTOR);
        return bytes
                + LOOKUP_BYTES
                + 2 * HeapSizes.ofArray(slots + 1, HeapSizes.REFERENCE)
                + HeapSizes.ofList(2L * values.size()) // heldAfter, and the spare capacity of that and of the values
                + HeapSizes.ofList(lookup.dropped.elements().length);
    }

    /** Heap bytes of the large objects that it was the first to hold. */
    long largeBytes() {
        return largeWeight;
    }
}
