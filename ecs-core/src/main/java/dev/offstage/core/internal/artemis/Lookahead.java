package dev.offstage.core.internal.artemis;

import com.artemis.Component;
import com.artemis.ComponentManager;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.cache.Prefetch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what Artemis is about to need for creating or purging many entities, and changes nothing. See {@link Prefetch}.
 *
 * <p>It guesses at their components from one entity of the last large purge: what dies in numbers is born in numbers.
 */
final class Lookahead {
    /** A smaller purge is left alone. */
    private static final int MANY = 16;

    /** One type of component, with Artemis's spare instances of it. */
    private record Store(ComponentMapper<?> mapper, Bag<Object> pool) {}

    private final ComponentManager components;
    private final Bag<@Nullable Entity> handles;
    private final Bag<ComponentMapper<?>> mappers;
    private final List<Store> stores = new ArrayList<>();
    private final List<Store> likely = new ArrayList<>();
    private final Prefetch prefetch = new Prefetch();

    Lookahead(World world, Bag<@Nullable Entity> handles) {
        this.handles = handles;
        components = world.getComponentManager();
        mappers = Privates.get(ComponentManager.class, "mappers", components);
    }

    /** Every id must have a handle. */
    void beforeCreating(IntBag entities) {
        int[] ids = entities.getData();
        int count = entities.size();
        for (int i = 0; i < count; i++) {
            Entity handle = handles.get(ids[i]);
            prefetch.read(handle == null ? 0 : handle.getId());
        }
        read(ids, count);
        for (int s = 0; s < likely.size(); s++) {
            Bag<Object> pool = likely.get(s).pool;
            for (int i = Math.max(0, pool.size() - count); i < pool.size(); i++) {
                prefetch.read(pool.get(i) instanceof PooledComponent ? 1 : 0);
            }
        }
    }

    void beforePurging(IntBag entities) {
        if (entities.size() < MANY) {
            return;
        }
        while (stores.size() < mappers.size()) {
            stores.add(storeOf(mappers.get(stores.size())));
        }
        int sample = entities.get(entities.size() / 2);
        likely.clear();
        for (int s = 0; s < stores.size(); s++) {
            if (stores.get(s).mapper.get(sample) != null) {
                likely.add(stores.get(s));
            }
        }
        read(entities.getData(), entities.size());
    }

    private void read(int[] ids, int count) {
        for (int i = 0; i < count; i++) {
            prefetch.read(components.getIdentity(ids[i]));
        }
        for (int s = 0; s < likely.size(); s++) {
            ComponentMapper<?> mapper = likely.get(s).mapper;
            for (int i = 0; i < count; i++) {
                Component component = mapper.get(ids[i]);
                prefetch.read(component == null ? 0 : 1);
            }
        }
    }

    private static Store storeOf(ComponentMapper<?> mapper) {
        return new Store(mapper, Mappers.spares(mapper));
    }
}
