package dev.offstage.core.internal.artemis;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.SparseIds;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a mapper's array of components by entity, and marks each entity that gains or loses one. The array includes
 * components whose removal is delayed.
 */
public class WatchedBag extends Bag<@Nullable Component> {
    /** Also notes each entity that the mapper is asked about. A game that never loads this class pays nothing for that. */
    private static final class NotingReads extends WatchedBag {
        private final SparseIds read;

        NotingReads(DirtySet marks, Consumer<WatchedBag> onExposed, SparseIds read) {
            super(marks, onExposed);
            this.read = read;
        }

        static WatchedBag create(DirtySet marks, Consumer<WatchedBag> onExposed, SparseIds read) {
            return new NotingReads(marks, onExposed, read);
        }

        @Override
        public @Nullable Component get(int entity) {
            Component component = super.get(entity);
            if (component != null && !read.contains(entity)) {
                read.add(entity);
            }
            return component;
        }
    }

    /** Also lets a guard see each entity that the mapper is asked about, before it answers. It too is loaded only if used. */
    private static final class Guarded extends WatchedBag {
        private final @Nullable SparseIds read;
        private final IntConsumer guard;

        Guarded(DirtySet marks, Consumer<WatchedBag> onExposed, @Nullable SparseIds read, IntConsumer guard) {
            super(marks, onExposed);
            this.read = read;
            this.guard = guard;
        }

        static WatchedBag create(
                DirtySet marks, Consumer<WatchedBag> onExposed, @Nullable SparseIds read, IntConsumer guard) {
            return new Guarded(marks, onExposed, read, guard);
        }

        @Override
        public @Nullable Component get(int entity) {
            guard.accept(entity);
            Component component = super.get(entity);
            if (read != null && component != null && !read.contains(entity)) {
                read.add(entity);
            }
            return component;
        }
    }

    private final DirtySet marks;
    private final Consumer<WatchedBag> onExposed;

    /** One past the highest entity that may ever have had a component here. */
    private int end;

    private WatchedBag(DirtySet marks, Consumer<WatchedBag> onExposed) {
        super(0);
        this.marks = marks;
        this.onExposed = onExposed;
    }

    /**
     * Puts one in the place of the mapper's own.
     *
     * @param onExposed hears when Artemis takes the array itself, which {@code EntityEdit.add} does in order to write to it
     * @param read takes the entities whose component the mapper hands out, or is null if nobody wants to know
     * @param guard is called before the mapper reads, adds or removes an entity's component, unless it is null
     */
    public static WatchedBag install(
            ComponentMapper<?> mapper,
            DirtySet marks,
            Consumer<WatchedBag> onExposed,
            @Nullable SparseIds read,
            @Nullable IntConsumer guard) {
        WatchedBag bag = guard != null
                ? Guarded.create(marks, onExposed, read, guard)
                : read == null ? new WatchedBag(marks, onExposed) : NotingReads.create(marks, onExposed, read);
        Bag<?> own = Privates.get(ComponentMapper.class, "components", mapper);
        Privates.set(Privates.field(Bag.class, "data"), bag, own.getData());
        bag.size = own.size();
        bag.end = endOf(bag.array());
        Object remover = Privates.get(ComponentMapper.class, "purgatory", mapper);
        Privates.set(Privates.field(remover.getClass().getSuperclass(), "components"), remover, bag);
        Privates.set(Privates.field(ComponentMapper.class, "components"), mapper, bag);
        return bag;
    }

    private static int endOf(@Nullable Object[] array) {
        int end = array.length;
        while (end > 0 && array[end - 1] == null) {
            end--;
        }
        return end;
    }

    /** The array, for reading unnoticed. It is replaced when it grows. */
    public final @Nullable Component[] array() {
        return super.getData();
    }

    /** Returns an index from which on the array has only nulls. */
    public final int end() {
        return Math.min(end, getCapacity());
    }

    @Override
    public final @Nullable Component[] getData() {
        end = Integer.MAX_VALUE;
        onExposed.accept(this);
        return super.getData();
    }

    @Override
    public final void unsafeSet(int entity, @Nullable Component component) {
        super.unsafeSet(entity, component);
        end = Math.max(end, entity + 1);
        marks.mark(entity);
    }

    /** Marks the entity if it has a component here. */
    public final void markIfPresent(int entity) {
        if (entity < getCapacity() && array()[entity] != null) {
            marks.mark(entity);
        }
    }
}
