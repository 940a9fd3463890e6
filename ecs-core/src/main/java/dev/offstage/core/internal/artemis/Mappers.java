package dev.offstage.core.internal.artemis;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.utils.Bag;
import org.jspecify.annotations.Nullable;

/** What a {@link ComponentMapper} keeps to itself. */
public final class Mappers {
    private Mappers() {}

    /** The mapper's own array of components by entity. It includes those whose removal is delayed. */
    public static Bag<@Nullable Component> components(ComponentMapper<?> mapper) {
        return Privates.get(ComponentMapper.class, "components", mapper);
    }

    /** The instances that wait in the mapper's pool. Empty if its type is not pooled. */
    public static Bag<Object> spares(ComponentMapper<?> mapper) {
        Object pool = Privates.get(ComponentMapper.class, "pool", mapper);
        return pool == null ? new Bag<>(0) : Privates.get(pool.getClass(), "cache", pool);
    }
}
