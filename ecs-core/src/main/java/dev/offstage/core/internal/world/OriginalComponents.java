package dev.offstage.core.internal.world;

import static java.util.Objects.requireNonNull;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.artemis.Mappers;
import dev.offstage.core.internal.artemis.WatchedBag;
import dev.offstage.core.internal.ids.IdBlock;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The component instances that entities had when a resimulation began, so that they can be given back when it is
 * discarded. An entity is noted just before it first gains or loses a component, or is deleted, so the cost follows what
 * the resimulation touches.
 */
@SuppressWarnings("ReferenceEquality")
public final class OriginalComponents {
    /** One instance, and the mapper that had it. */
    public record Original(ComponentMapper<?> mapper, Component instance) {}

    /** The mappers of one of Artemis's compositions, and their arrays of components. */
    private record Composition(List<ComponentMapper<?>> mappers, List<Bag<@Nullable Component>> stores) {
        /** Unlike the mapper, this does not touch the instance, which would be a cache miss for each. */
        @Nullable
        Object instance(int index, int entity) {
            Bag<?> store = stores.get(index);
            return store instanceof WatchedBag watched ? watched.array()[entity] : store.get(entity);
        }
    }

    private final World world;
    private final BitSet noted = new BitSet();
    private final BitSet deleted = new BitSet();

    /** For each noted entity that had components: its composition, and then its instance for each of the mappers. */
    private final List<@Nullable Object> log = new ArrayList<>();

    private final Int2IntMap placesInLog = new Int2IntOpenHashMap();
    private final Int2ObjectMap<Composition> compositions = new Int2ObjectOpenHashMap<>();

    OriginalComponents(World world) {
        this.world = world;
        placesInLog.defaultReturnValue(-1);
    }

    void note(int entity) {
        if (!noted.get(entity)) {
            noted.set(entity);
            if (world.compositionId(entity) != 0) {
                Composition composition = compositionOf(entity);
                placesInLog.put(entity, log.size());
                log.add(composition);
                for (int i = 0; i < composition.mappers.size(); i++) {
                    log.add(composition.instance(i, entity));
                }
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

    /**
     * Among the chosen types, leaves a noted entity with exactly the instances that it had. Returns the instances of the
     * other types that it had and has no longer.
     */
    public List<Original> putBack(int entity, Predicate<Class<? extends Component>> types) {
        int place = placesInLog.get(entity);
        if (place < 0 && world.compositionId(entity) == 0) {
            return List.of();
        }
        List<ComponentMapper<?>> present = compositionOf(entity).mappers;
        Composition wanted =
                place < 0 ? new Composition(List.of(), List.of()) : (Composition) requireNonNull(log.get(place));
        for (ComponentMapper<?> mapper : present) {
            if (!wanted.mappers.contains(mapper) && types.test(mapper.getType().getType())) {
                mapper.remove(entity);
            }
        }
        List<Original> missing = new ArrayList<>();
        for (int i = 0; i < wanted.mappers.size(); i++) {
            ComponentMapper<?> mapper = wanted.mappers.get(i);
            Object instance = requireNonNull(log.get(place + 1 + i));
            if (present.contains(mapper) && wanted.instance(i, entity) == instance) {
                continue;
            }
            if (!types.test(mapper.getType().getType())) {
                missing.add(new Original(mapper, (Component) instance));
            } else if (mapper.create(entity) != instance) {
                wanted.stores.get(i).set(entity, (Component) instance);
            }
        }
        return missing;
    }

    private Composition compositionOf(int entity) {
        Composition composition = compositions.get(world.compositionId(entity));
        if (composition == null) {
            composition = new Composition(new ArrayList<>(), new ArrayList<>());
            for (ComponentType type : world.getComponentManager().getComponentTypes()) {
                if (Aspect.all(type.getType()).build(world).isInterested(world.getEntity(entity))) {
                    composition.mappers.add(world.getMapper(type.getType()));
                    composition.stores.add(Mappers.components(world.getMapper(type.getType())));
                }
            }
            compositions.put(world.compositionId(entity), composition);
        }
        return composition;
    }
}
