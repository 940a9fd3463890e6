package dev.offstage.core.internal.artemis;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.utils.Bag;
import org.jspecify.annotations.Nullable;

/** Reaches the private parts of a {@link ComponentMapper}, such as its pool of spare components. */
public final class Mappers {
    private Mappers() {}

    /** The mapper's own array of components by entity. It includes those whose removal is delayed. */
    public static Bag<@Nullable Component> components(ComponentMapper<?> mapper) {
        return Privates.get(ComponentMapper.class, "components", mapper);
    }

    /** Takes from an id the components that Artemis does not know it to have. */
    static void dropAll(World world, int entity) {
        for (ComponentType type : world.getComponentManager().getComponentTypes()) {
            ComponentMapper<?> mapper = world.getMapper(type.getType());
            if (mapper.has(entity)) {
                components(mapper).unsafeSet(entity, null);
            }
        }
    }

    /**
     * Keeps a pooled type's instances from passing to other entities. Returns the action that ends that.
     *
     * @param resets whether an instance that is removed is still {@code reset()}
     */
    public static Runnable suspendPool(ComponentMapper<?> mapper, boolean resets) {
        if (!resets) {
            Object remover = Privates.get(ComponentMapper.class, "purgatory", mapper);
            return Privates.swap(remover.getClass().getSuperclass(), "pool", remover, null);
        }
        Object pool = Privates.get(ComponentMapper.class, "pool", mapper);
        return Privates.swap(pool.getClass(), "cache", pool, new Bag<Object>(0) {
            @Override
            public void add(Object removed) {}
        });
    }

    /** The instances that wait in the mapper's pool. Empty if its type is not pooled. */
    public static Bag<Object> spares(ComponentMapper<?> mapper) {
        Object pool = Privates.get(ComponentMapper.class, "pool", mapper);
        return pool == null ? new Bag<>(0) : Privates.get(pool.getClass(), "cache", pool);
    }
}
