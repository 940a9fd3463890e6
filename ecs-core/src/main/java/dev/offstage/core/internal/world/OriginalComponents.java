package dev.offstage.core.internal.world;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.artemis.Mappers;
import dev.offstage.core.internal.ids.IdBlock;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * The component instances that entities had when a resimulation began, so that they can be given back when it is
 * discarded. An entity is noted just before it first gains or loses a component, or is deleted, so the cost follows what
 * the resimulation touches.
 */
@SuppressWarnings("ReferenceEquality")
public final class OriginalComponents {
    /** One instance, and the mapper that had it. */
    public record Original(ComponentMapper<?> mapper, Component instance) {
        /** Whether the entity has this very instance now. */
        public boolean isHeldBy(int entity) {
            return mapper.get(entity) == instance && mapper.has(entity);
        }
    }

    private final World world;
    private final BitSet noted = new BitSet();
    private final BitSet deleted = new BitSet();

    /** Only the noted entities that had any. */
    private final Int2ObjectMap<List<Original>> originals = new Int2ObjectOpenHashMap<>();

    private final Int2ObjectMap<ComponentMapper<?>[]> mappersByComposition = new Int2ObjectOpenHashMap<>();
    private final IdentityHashMap<ComponentMapper<?>, Bag<Component>> stores = new IdentityHashMap<>();

    OriginalComponents(World world) {
        this.world = world;
    }

    void note(int entity) {
        if (!noted.get(entity)) {
            noted.set(entity);
            if (world.compositionId(entity) != 0) {
                originals.put(entity, presentOf(entity));
            }
        }
    }

    void noteDeletion(int entity) {
        note(entity);
        deleted.set(entity);
    }

    /** The ids of a block whose entity has been deleted since, counted from the block's first. */
    public BitSet deletedIn(IdBlock block) {
        return deleted.get(block.first(), block.limit());
    }

    /** Visits the noted ids of a block, in ascending order. */
    public void forEachIn(IdBlock block, IntConsumer action) {
        for (int entity = noted.nextSetBit(block.first());
                block.contains(entity);
                entity = noted.nextSetBit(entity + 1)) {
            action.accept(entity);
        }
    }

    public boolean isNoted(int entity) {
        return noted.get(entity);
    }

    /** What a noted entity had. */
    public List<Original> of(int entity) {
        return originals.getOrDefault(entity, List.of());
    }

    /** Among the chosen types, leaves a noted entity with exactly the instances that it had. */
    public void putBack(int entity, Predicate<Class<? extends Component>> types) {
        List<Original> wanted = of(entity);
        for (ComponentMapper<?> mapper : mappersOf(entity)) {
            if (!hasType(wanted, mapper) && types.test(mapper.getType().getType())) {
                mapper.remove(entity);
            }
        }
        for (Original original : wanted) {
            ComponentMapper<?> mapper = original.mapper;
            if (!original.isHeldBy(entity)
                    && types.test(mapper.getType().getType())
                    && mapper.create(entity) != original.instance) {
                stores.computeIfAbsent(mapper, Mappers::components).set(entity, original.instance);
            }
        }
    }

    private static boolean hasType(List<Original> components, ComponentMapper<?> mapper) {
        for (int i = 0; i < components.size(); i++) {
            if (components.get(i).mapper == mapper) {
                return true;
            }
        }
        return false;
    }

    private List<Original> presentOf(int entity) {
        ComponentMapper<?>[] mappers = mappersOf(entity);
        List<Original> present = new ArrayList<>(mappers.length);
        for (ComponentMapper<?> mapper : mappers) {
            present.add(new Original(mapper, mapper.get(entity)));
        }
        return present;
    }

    private ComponentMapper<?>[] mappersOf(int entity) {
        ComponentMapper<?>[] mappers = mappersByComposition.get(world.compositionId(entity));
        if (mappers == null) {
            mappers = findMappers(entity);
            mappersByComposition.put(world.compositionId(entity), mappers);
        }
        return mappers;
    }

    /** It asks by type, because an instance may have been added under the type of a superclass. */
    private ComponentMapper<?>[] findMappers(int entity) {
        List<ComponentMapper<?>> found = new ArrayList<>();
        for (ComponentType type : world.getComponentManager().getComponentTypes()) {
            if (Aspect.all(type.getType()).build(world).isInterested(world.getEntity(entity))) {
                found.add(world.getMapper(type.getType()));
            }
        }
        return found.toArray(new ComponentMapper<?>[0]);
    }
}
