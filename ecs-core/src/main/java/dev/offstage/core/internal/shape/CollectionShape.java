package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.shape.jdk.CollectionSizes;
import dev.offstage.core.internal.shape.jdk.HashTables;
import dev.offstage.core.internal.shape.jdk.SerialForm;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * A JDK collection or map, reached through its interface. The children are its elements, or keys and values in turn,
 * in iteration order. A sorted or enum-keyed one has its comparator or key type as the last child.
 */
@SuppressWarnings("ReferenceEquality")
public class CollectionShape extends ValueShape {
    private static final Set<Class<?>> EXTENSIBLE = Set.of(
            ArrayList.class,
            LinkedList.class,
            ArrayDeque.class,
            Vector.class,
            Stack.class,
            CopyOnWriteArrayList.class,
            CopyOnWriteArraySet.class,
            ConcurrentLinkedQueue.class,
            ConcurrentLinkedDeque.class,
            LinkedHashSet.class,
            LinkedHashMap.class,
            HashSet.class,
            HashMap.class);

    private static final Set<Class<?>> SORTED = Set.of(TreeSet.class, TreeMap.class, PriorityQueue.class);
    private static final Class<?> OVER_ARRAY = Arrays.asList().getClass();

    final boolean map;
    private final boolean fixed;
    private final boolean parameterized;

    private final Instances instances;

    /** An empty {@code EnumMap} shows its key type only by being serialized, which is slow. */
    private final WeakIdentityMap<Object> keyTypes = new WeakIdentityMap<>();

    CollectionShape(Class<?> type, Instances instances) {
        super(type);
        this.instances = instances;
        map = Map.class.isAssignableFrom(type);
        parameterized = isParameterized(type);
        fixed = !EXTENSIBLE.contains(type) && !parameterized && type != OVER_ARRAY;
    }

    /** The shape of a class that it {@link #describes}, or of an unmodifiable view. */
    static CollectionShape of(Class<?> type, Instances instances) {
        if (type == HashMap.class || type == HashSet.class) {
            return new HashedShape(type, instances);
        }
        return SORTED.contains(type) ? new SortedShape(type, instances) : new CollectionShape(type, instances);
    }

    static boolean describes(Class<?> type) {
        return EXTENSIBLE.contains(type)
                || type == OVER_ARRAY
                || isParameterized(type)
                || Unmodifiables.isConstant(type);
    }

    /** Whether it can change, and takes nothing to construct. */
    static boolean isExtensible(Class<?> type) {
        return EXTENSIBLE.contains(type);
    }

    private static boolean isParameterized(Class<?> type) {
        return SORTED.contains(type) || type == EnumMap.class || EnumSet.class.isAssignableFrom(type);
    }

    @Override
    void read(Object object, Parts out) {

        if (map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) object).entrySet()) {
                out.child(entry.getKey());
                out.child(entry.getValue());
            }
        } else {
            for (Object element : (Collection<?>) object) {
                out.child(element);
            }
        }
        if (parameterized) {
            out.child(parameter(object));
        }
    }

    /** The two that components mostly hold can be compared without an iterator. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean surelyHolds(Object live, @Nullable Object[] children) {
        boolean same = false;
        if (type == EnumMap.class) {
            EnumMap<?, ?> entries = (EnumMap<?, ?>) live;
            same = 2 * entries.size() + 1 == children.length;
            for (int i = 1; same && i < children.length; i += 2) {
                same = children[i] != null && entries.get(children[i - 1]) == children[i];
            }
        } else if (type == ArrayList.class) {
            ArrayList<?> elements = (ArrayList<?>) live;
            same = elements.size() == children.length;
            for (int i = 0; same && i < children.length; i++) {
                same = elements.get(i) == children[i];
            }
        }
        return same;
    }

    @Override
    public boolean hasSettings() {
        return type == LinkedHashMap.class;
    }

    /** Only a trial on a copy shows whether a map is in access order. */
    @Override
    @SuppressWarnings("unchecked")
    void readSettings(Object object, Parts out) {
        if (object instanceof LinkedHashMap<?, ?> linked) {
            // R8 would take LinkedHashMap.clone() for the protected method of Object.
            HashMap<?, ?> table = linked;
            Map<Object, Object> trial = (Map<Object, Object>) table.clone();
            trial.clear();
            trial.put(0, 0);
            trial.put(1, 1);
            trial.put(0, 0);
            if (trial.keySet().stream().collect(toList()).equals(List.of(1, 0))) {
                out.bits(1);
            }
        }
    }

    boolean isInAccessOrder(long[] bits) {
        return type == LinkedHashMap.class && bits.length > 0;
    }

    @Override
    public boolean fits(Object live, long[] bits, int children) {
        return super.fits(live, bits, children) && (type != OVER_ARRAY || ((List<?>) live).size() == children);
    }

    /** What a container takes to construct. */
    @Nullable
    Object parameter(Object object) {
        if (object instanceof EnumSet<?> set) {
            EnumSet<?> some = set.isEmpty() ? EnumSet.complementOf(set) : set;
            return some.isEmpty() ? null : some.iterator().next().getDeclaringClass();
        }
        EnumMap<?, ?> entries = (EnumMap<?, ?>) object;
        Object keyType = entries.isEmpty() ? keyTypes.get(entries) : null;
        if (keyType == null) {
            keyType = requireNonNull(SerialForm.fields(EnumMap.class, entries).get("keyType"));
            if (entries.isEmpty()) {
                keyTypes.put(entries, keyType);
            }
        }
        return keyType;
    }

    /** Whether its last child is its comparator or key type. */
    public boolean hasParameter() {
        return parameterized;
    }

    @Override
    public boolean isFixed() {
        return fixed;
    }

    @Override
    public @Nullable Object blank(long[] bits, int children) {
        if (type == OVER_ARRAY) {
            return Arrays.asList(new Object[children]);
        } else if (isInAccessOrder(bits)) {
            return new LinkedHashMap<>(0, HashTables.LOAD_FACTOR, true);
        }
        return fixed || parameterized ? null : instances.create(type);
    }

    @Override
    public boolean isKeyed() {
        return !fixed && (map || Set.class.isAssignableFrom(type));
    }

    @Override
    public boolean isPlacedBy(int child, Object value) {
        return isKeyed() && (!map || child % 2 == 0) && HashTables.hashesByState(value);
    }

    @Override
    boolean findsKeys(Object container) {
        return HashTables.findsKeys(container);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    Object prepare(@Nullable Object target, long[] bits, @Nullable Object[] children) {

        Object parameter = parameterized ? children[children.length - 1] : null;
        return target == null || (parameterized && parameter(target) != parameter) ? create(parameter) : target;
    }

    @Override
    public long innerBytes(Object object) {
        return CollectionSizes.innerBytes(object);
    }

    @Override
    public void trim(Object object) {
        CollectionSizes.trim(object);
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        Object object = prepare(target, bits, children);
        fill(object, children);
        return fixed ? Unmodifiables.seal(type, object) : object;
    }

    @SuppressWarnings("unchecked")
    final void fill(Object object, @Nullable Object[] children) {
        int count = children.length - (parameterized ? 1 : 0);
        if (type == OVER_ARRAY) {
            Collections.copy((List<@Nullable Object>) object, Arrays.asList(children));
        } else if (object instanceof Map<?, ?> entries) {
            entries.clear();
            for (int i = 0; i < count; i += 2) {
                ((Map<@Nullable Object, @Nullable Object>) entries).put(children[i], children[i + 1]);
            }
        } else {
            Collection<@Nullable Object> elements = (Collection<@Nullable Object>) object;
            elements.clear();
            // One by one: a heap that is refilled in its own order comes out the same.
            Arrays.asList(children).subList(0, count).forEach(elements::add);
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    Object create(@Nullable Object parameter) {
        if (parameterized) {
            Class keys = (Class) requireNonNull(parameter);
            return map ? new EnumMap(keys) : EnumSet.noneOf(keys);
        } else if (map) {
            return new LinkedHashMap<>();
        }
        return Set.class.isAssignableFrom(type) ? new LinkedHashSet<>() : new ArrayList<>();
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {}

    @Override
    public int unorderedEntry() {
        if (fixed && !List.class.isAssignableFrom(type)) {
            return map ? 2 : 1;
        }
        return 0;
    }

    /** What the digest calls it. Unchangeable ones come in many classes that mean the same. */
    public String family() {
        if (!fixed && type != OVER_ARRAY) {
            return type.getName();
        }
        return map ? "Map" : Set.class.isAssignableFrom(type) ? "Set" : "List";
    }
}
