package dev.offstage.core.internal.types;

import com.artemis.Component;
import org.jspecify.annotations.Nullable;

/**
 * Stands, in a frozen value, for the component that an entity has. A restore may give the entity another instance, so
 * the value is pointed at whichever it has by then.
 */
public record ComponentRef(Store store, int entity) {
    /** The components of one type, or the foreign objects in one of their fields. */
    public interface Store {
        Class<?> type();

        /** Null where the reference is to the component itself. */
        default @Nullable Member field() {
            return null;
        }

        /** Null if the entity has none. */
        @Nullable
        Object find(int entity);

        /** The same during a restore, which may not have come to the component yet. */
        @Nullable
        Object obtain(int entity);

        /** Takes an instance from the entities that have it. They get another, which the restore has yet to write. */
        void takeBack(Component instance);
    }

    /** What a leaf is in the game's objects. */
    public static @Nullable Object resolve(@Nullable Object leaf, boolean restoring) {
        if (leaf instanceof ComponentRef ref) {
            return restoring ? ref.store.obtain(ref.entity) : ref.store.find(ref.entity);
        }
        return leaf instanceof HeldReference held ? held.object() : leaf;
    }

    @Override
    public String toString() {
        Member field = store.field();
        return "the " + store.type().getSimpleName() + (field == null ? "" : "." + field.name()) + " of entity "
                + entity;
    }
}
