package dev.offstage.core.internal.tick;

import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a batch of entities is about to need, only so that it is in the cache by then.
 *
 * <p>A large world's tick is mostly cache misses. One miss costs as much as a dozen that are under way together, but the
 * processor looks only a few hundred instructions ahead. So each loop here is a few instructions long, and takes one step
 * from an entity towards its data for the whole batch. Merged, they lose most of their effect.
 */
public final class ReadAhead {
    /** What is read for this many entities is still in the cache when their turn comes. */
    public static final int BATCH = 128;

    /** A world of fewer entities stays in the cache by itself. */
    private static final int LARGE_WORLD = 8192;

    /** A component type that the game named, and its fields that lead to objects of each entity's own. */
    private record Hot(ComponentMapper<?> mapper, List<Field> fields) {}

    private final World world;
    private final IdAllocator ids;
    private final List<IntToLongFunction> alarms = new ArrayList<>();
    private final List<Hot> hot = new ArrayList<>();
    private final Map<Class<?>, ObjIntConsumer<@Nullable Object[]>> alarmReaders = new HashMap<>();
    private final @Nullable Object[] components = new Object[BATCH];
    private final @Nullable Object[] values = new Object[BATCH];
    private final List<ComponentMapper<?>> mappers = new ArrayList<>();

    /** The mappers of one of the entities that were last about to be deleted. */
    private final List<ComponentMapper<?>> likely = new ArrayList<>();

    private final int[] nextIds = new int[BATCH];
    private int untilNextBatch;

    /** Takes what is read, so that the compiler keeps the reads. */
    @SuppressWarnings("UnusedVariable")
    private long sum;

    public ReadAhead(World world, IdAllocator ids) {
        this.world = world;
        this.ids = ids;
    }

    /** Whether the world is so large that reading ahead is quicker than not. */
    public boolean pays() {
        return ids.end() - ids.main().first() >= LARGE_WORLD;
    }

    /** Adds a component that alarms and arrivals work on. Enums and records in it are taken to be shared, and at hand. */
    public void addComponent(Class<? extends Component> type) {
        List<Field> fields = Arrays.stream(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .filter(field ->
                        !field.getType().isPrimitive() && !field.getType().isEnum())
                .filter(field -> !Platform.isRecord(field.getType()) && Platform.tryOpen(field))
                .collect(toList());
        hot.add(new Hot(world.getMapper(type), fields));
    }

    /** Adds a kind of alarm, by its due ticks. */
    public void addAlarm(IntToLongFunction dueTicks) {
        alarms.add(dueTicks);
    }

    /** Leaves the values of this type to a reader that knows them, which gets a batch before alarms and none before arrivals. */
    public void beforeAlarms(Class<?> type, ObjIntConsumer<@Nullable Object[]> reader) {
        alarmReaders.put(type, reader);
    }

    /** Takes the result of reads that were made elsewhere. */
    public void keep(long read) {
        sum += read;
    }

    /** Call for each of a tick's alarms in turn. */
    public void beforeAlarm(int[] entities, int index, int count) {
        if (index % BATCH == 0 && pays()) {
            int to = Math.min(count, index + BATCH);
            long read = 0;
            for (int i = index; i < to; i++) {
                read += ids.slot(entities[i]);
            }
            sum += read;
            readHot(entities, index, to, true);
        }
    }

    /** For at most a batch of entities that something is about to be offered to. */
    public void recipients(int[] entities, int count) {
        readHot(entities, 0, count, false);
    }

    /** For entities that are alike, and will probably be deleted. */
    public void beforeDeleting(int[] entities, int count) {
        if (count > 0) {
            ImmutableBag<ComponentType> types = world.getComponentManager().getComponentTypes();
            while (mappers.size() < types.size()) {
                mappers.add(world.getMapper(types.get(mappers.size()).getType()));
            }
            likely.clear();
            for (int m = 0; m < mappers.size(); m++) {
                if (mappers.get(m).has(entities[count / 2])) {
                    likely.add(mappers.get(m));
                }
            }
            readWhole(entities, count);
        }
    }

    /** Call before each entity is created. What dies in numbers is born in numbers, so it guesses at their components. */
    public void beforeCreating() {
        if (pays() && --untilNextBatch < 0) {
            int count = 0;
            int entity = ids.main().queue().head;
            // In the middle of a restore the queue may lead to an id that is no longer free.
            for (;
                    count < BATCH && ids.slot(entity) < IdAllocator.PARKED;
                    entity = IdAllocator.nextFree(ids.slot(entity))) {
                nextIds[count++] = entity;
            }
            readWhole(nextIds, count);
            untilNextBatch = count;
        }
    }

    private void readWhole(int[] entities, int count) {
        long read = 0;
        for (int i = 0; i < count; i++) {
            Entity handle = world.getEntity(entities[i]);
            read += handle == null ? 0 : handle.getId();
        }
        for (int i = 0; i < count; i++) {
            read += world.compositionId(entities[i]);
        }
        for (int m = 0; m < likely.size(); m++) {
            ComponentMapper<?> mapper = likely.get(m);
            for (int i = 0; i < count; i++) {
                read += mapper.get(entities[i]) == null ? 0 : 1;
            }
        }
        sum += read;
    }

    private void readHot(int[] entities, int from, int to, boolean forAlarms) {
        long read = 0;
        for (int a = 0; a < alarms.size(); a++) {
            IntToLongFunction dueTicks = alarms.get(a);
            for (int i = from; i < to; i++) {
                read += dueTicks.applyAsLong(entities[i]);
            }
        }
        sum += read;
        for (int h = 0; h < hot.size(); h++) {
            ComponentMapper<?> mapper = hot.get(h).mapper();
            for (int i = from; i < to; i++) {
                components[i - from] = mapper.get(entities[i]);
            }
            for (int f = 0; f < hot.get(h).fields().size(); f++) {
                readField(hot.get(h).fields().get(f), to - from, forAlarms);
            }
        }
    }

    private void readField(Field field, int count, boolean forAlarms) {
        ObjIntConsumer<@Nullable Object[]> reader = alarmReaders.get(field.getType());
        if (reader != null && !forAlarms) {
            return;
        }
        try {
            for (int i = 0; i < count; i++) {
                values[i] = components[i] == null ? null : field.get(components[i]);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        if (reader != null) {
            reader.accept(values, count);
            return;
        }
        long read = 0;
        for (int i = 0; i < count; i++) {
            read += values[i] instanceof int[] numbers ? numbers.length : 0;
        }
        sum += read;
    }
}
