package dev.offstage.core.internal.shape;

import dev.offstage.core.internal.shape.jdk.SortedCollections;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A {@code TreeSet}, {@code TreeMap} or {@code PriorityQueue}. Its last child is its comparator. */
@SuppressWarnings("ReferenceEquality")
final class SortedShape extends CollectionShape {
    /** The queues that have taken the places of some that could not be written, so that all holders get the same. */
    private final WeakIdentityMap<Object> replacements = new WeakIdentityMap<>();

    SortedShape(Class<?> type, Instances instances) {
        super(type, instances);
    }

    @Override
    public boolean hasSettings() {
        return true;
    }

    @Override
    void readSettings(Object object, Parts out) {
        requireInOrder(object); // a load sorts it afresh, since a new version of the game may compare otherwise
    }

    @Override
    public void requireRestorable(Object container, long[] earlierBits, long[] bits, boolean stays) {
        if (stays && type == PriorityQueue.class) {
            requireInOrder(container);
        }
    }

    private void requireInOrder(Object sorted) {
        if (!SortedCollections.isInOrder(sorted)) {
            throw new Refusal(
                    "is a " + type.getSimpleName() + " that is out of order, because an element has changed in it:"
                            + " remove an element before you change its key, and add it again");
        }
    }

    @Override
    @Nullable
    Object parameter(Object object) {
        return ObjectWalk.comparatorOf(object);
    }

    @Override
    @SuppressWarnings({"unchecked", "rawtypes"})
    Object create(@Nullable Object parameter) {
        Comparator order = (Comparator) parameter;
        return map ? new TreeMap<>(order) : type == TreeSet.class ? new TreeSet<>(order) : new PriorityQueue<>(order);
    }

    @Override
    public boolean isKeyed() {
        return true;
    }

    /** The comparator is at a key's place. */
    @Override
    public boolean isPlacedBy(int child, Object value) {
        return !map || child % 2 == 0;
    }

    @Override
    public boolean readsKeysToRestore() {
        return type == PriorityQueue.class;
    }

    @Override
    public Object restore(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        List<@Nullable Object> content = Arrays.asList(children).subList(0, children.length - 1);
        Object sorted = type == PriorityQueue.class ? write(target, bits, children) : prepare(target, bits, children);
        if (sorted instanceof TreeSet<?> set) {
            SortedCollections.fill(set, content);
        } else if (sorted instanceof TreeMap<?, ?> entries) {
            SortedCollections.fill(entries, content);
        } else if (!holds(sorted, bits, children, new Parts())) {
            // Nothing fills a queue that is out of order but its constructor.
            Object other = replacements.get(sorted);
            if (other == null || !holds(other, bits, children, new Parts())) {
                other = SortedCollections.queueOf(content, ObjectWalk.comparatorOf(sorted));
                replacements.put(sorted, other);
            }
            return other;
        }
        return sorted;
    }
}
