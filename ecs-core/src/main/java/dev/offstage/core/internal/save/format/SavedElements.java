package dev.offstage.core.internal.save.format;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.shape.CollectionShape;
import dev.offstage.core.internal.shape.SizedShape;
import dev.offstage.core.internal.shape.ValueShape;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a saved container, or a map's keys and values in turn, without the comparator or class that some have as
 * their last child. Adding and removing keep the container's own count in step.
 */
final class SavedElements extends AbstractList<@Nullable Object> {
    private static final String FIXED = "java.util.ImmutableCollections$";

    private final SavedValue.Container container;
    private final @Nullable ValueShape shape;
    private final int trailing;

    /** The shape is null if the container's class is unknown. */
    SavedElements(SavedValue.Container container, @Nullable ValueShape shape) {
        this.container = container;
        this.shape = shape;
        boolean hasParameter = shape instanceof CollectionShape
                && Stream.of(SortedMap.class, SortedSet.class, PriorityQueue.class, EnumMap.class, EnumSet.class)
                        .anyMatch(it -> it.isAssignableFrom(shape.type));
        trailing = !container.children.isEmpty() && (hasParameter || shape instanceof SizedShape) ? 1 : 0;
    }

    /** How many elements make an entry. */
    int width() {
        return shape != null && Map.class.isAssignableFrom(shape.type) ? 2 : 1;
    }

    boolean isResizable() {
        return shape instanceof CollectionShape
                || (shape != null
                        && shape.elementType() == null
                        && (shape instanceof SizedShape || shape.type.isArray()));
    }

    @Override
    public int size() {
        return container.children.size() - trailing;
    }

    @Override
    public @Nullable Object get(int index) {
        return elements().get(index);
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
        return elements().set(index, value);
    }

    @Override
    public void add(int index, @Nullable Object value) {
        resize(elements -> elements.add(index, value));
    }

    @Override
    public @Nullable Object remove(int index) {
        Object removed = get(index);
        resize(elements -> elements.remove(index));
        return removed;
    }

    /** Removes each entry that has such a key or value. */
    void removeEntries(Predicate<@Nullable Object> test) {
        List<@Nullable Object> kept = new ArrayList<>();
        for (int i = 0; i + width() <= size(); i += width()) {
            List<@Nullable Object> entry = elements().subList(i, i + width());
            if (entry.stream().noneMatch(test)) {
                kept.addAll(entry);
            }
        }
        resize(elements -> {
            elements.clear();
            elements.addAll(kept);
        });
    }

    private List<@Nullable Object> elements() {
        return container.children.subList(0, size());
    }

    private void resize(Consumer<List<@Nullable Object>> change) {
        if (shape == null || !isResizable()) {
            throw new OffstageException("a migration adds to or removes from a " + container.type
                    + ", which it cannot do. Set the field to a new one instead.");
        } else if (!(container.children instanceof ArrayList)) {
            container.children = new ArrayList<>(container.children);
        }
        change.accept(elements());
        modCount++;
        container.constant = null;
        if (shape instanceof SizedShape) {
            container.bits[0] = Math.max(container.bits[0], size());
            container.bits[1] = size();
        } else if (shape.type.isArray()) {
            container.bits[0] = size();
        } else if (container.type.matches(
                "java.util.Collections.(Empty|Singleton).*")) { // Those for none and for one take no other number.
            container.type =
                    FIXED + (width() == 2 ? "MapN" : Set.class.isAssignableFrom(shape.type) ? "SetN" : "ListN");
        }
    }
}
