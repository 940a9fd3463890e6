package dev.offstage.core.internal.tick;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.Entity;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.table.AlarmTable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a batch of entities is about to need, only so that it is in the cache by then.
 *
 * <p>A large world's tick is mostly cache misses. One miss costs as much as a dozen that are under way together, but the
 * processor looks only a few hundred instructions ahead. So each loop here is a few instructions long, and reads one
 * thing for the whole batch. Merged, they lose most of their effect.
 */
public final class ReadAhead {
    /** What is read for this many entities is still in the processor's nearest cache when their turn comes. */
    public static final int BATCH = 32;

    /** A world of fewer entities stays in the cache by itself. */
    private static final int LARGE_WORLD = 8192;

    /** A component type that the game named, and the loops for its fields that lead to objects of each entity's own. */
    private record Hot(ComponentMapper<?> mapper, List<FieldLoop> always, List<FieldLoop> beforeAlarms) {}

    private final World world;
    private final IdAllocator ids;
    private final List<AlarmTable> alarms = new ArrayList<>();
    private final List<Class<? extends Component>> named = new ArrayList<>();

    /** Follows {@link #named} once the world is large, so that a small one generates no code. */
    private final List<Hot> hot = new ArrayList<>();

    private final Map<Class<?>, ToLongFunction<@Nullable Object>> alarmReaders = new HashMap<>();

    private final List<ComponentMapper<?>> mappers = new ArrayList<>();

    /** The mappers of one of the entities that were last about to be deleted. */
    private final List<ComponentMapper<?>> likely = new ArrayList<>();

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
        world.getMapper(type);
        named.add(type);
    }

    /** Adds a kind of alarm, by its due ticks. */
    void addAlarm(AlarmTable dueTicks) {
        alarms.add(dueTicks);
    }

    /** Leaves the values of this type, which alarms need and arrivals do not, to a reader that knows their cache lines. */
    public void readBeforeAlarms(Class<?> type, ToLongFunction<@Nullable Object> reader) {
        alarmReaders.put(type, reader);
    }

    /** Takes the result of reads that were made elsewhere. */
    public void keep(long read) {
        sum += read;
    }

    /** For at most a batch of entities whose alarms are about to ring. */
    void beforeAlarms(int[] entities, int from, int to) {
        if (pays()) {
            readHot(entities, from, to, true);
        }
    }

    /** For at most a batch of entities that something is about to be offered to. */
    public void beforeOffering(int[] recipients, int count) {
        readHot(recipients, 0, count, false);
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
        while (hot.size() < named.size()) {
            hot.add(loopsFor(named.get(hot.size())));
        }
        long read = 0;
        for (int a = 0; a < alarms.size(); a++) {
            AlarmTable dueTicks = alarms.get(a);
            for (int i = from; i < to; i++) {
                read += dueTicks.get(entities[i]);
            }
        }
        for (int h = 0; h < hot.size(); h++) {
            ComponentMapper<?> mapper = hot.get(h).mapper();
            if (hot.get(h).always().isEmpty()) { // Otherwise the first field's loop fetches the component.
                for (int i = from; i < to; i++) {
                    read += mapper.get(entities[i]) instanceof PooledComponent ? 1 : 0;
                }
            }
            List<FieldLoop> loops =
                    forAlarms ? hot.get(h).beforeAlarms() : hot.get(h).always();
            for (int f = 0; f < loops.size(); f++) {
                read += loops.get(f).read(mapper, entities, from, to);
            }
        }
        sum += read;
    }

    private Hot loopsFor(Class<? extends Component> type) {
        Hot loops = new Hot(world.getMapper(type), new ArrayList<>(), new ArrayList<>());
        for (Field field : type.getDeclaredFields()) {
            if (leadsToOwnObject(field) && Platform.tryOpen(field)) {
                ToLongFunction<@Nullable Object> reader = alarmReaders.get(field.getType());
                FieldLoop loop = FieldLoop.of(field, reader != null ? reader : ReadAhead::readHeader);
                loops.beforeAlarms().add(loop);
                if (reader == null) {
                    loops.always().add(loop);
                }
            }
        }
        return loops;
    }

    private static boolean leadsToOwnObject(Field field) {
        Class<?> type = field.getType();
        return !Modifier.isStatic(field.getModifiers())
                && !type.isPrimitive()
                && !type.isEnum()
                && !Platform.isRecord(type);
    }

    /** Reads the identity hash, which is in the header. The JIT would answer a test of the class without reading anything. */
    private static long readHeader(@Nullable Object value) {
        return value instanceof int[] numbers ? numbers.length : System.identityHashCode(value);
    }
}
