package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.jdk.CollectionSizes;
import dev.offstage.core.internal.shape.jdk.HashTables;
import dev.offstage.core.internal.shape.jdk.SerialForm;
import dev.offstage.core.internal.shape.jdk.SortedCollections;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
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
import java.util.SortedMap;
import java.util.SortedSet;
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
public final class CollectionShape extends ValueShape {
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

    private final boolean map;
    private final boolean hashed;
    private final boolean fixed;
    private final boolean parameterized;

    private final Instances instances;

    /** Asking a table for its load factor is slow, and it never changes. */
    private final WeakIdentityMap<Float> loadFactors = new WeakIdentityMap<>();

    /** The containers that have taken the places of some that could not be written, so that all holders get the same. */
    private final WeakIdentityMap<Object> replacements = new WeakIdentityMap<>();

    CollectionShape(Class<?> type, Instances instances) {
        super(type);
        this.instances = instances;
        map = Map.class.isAssignableFrom(type);
        hashed = type == HashMap.class || type == HashSet.class;
        parameterized = isParameterized(type);
        fixed = !EXTENSIBLE.contains(type) && !parameterized && type != OVER_ARRAY;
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
        if (hashed) {
            out.bits(HashTables.sizing(object, out.earlierBits));
        }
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
        return hashed || type == LinkedHashMap.class || SORTED.contains(type);
    }

    @Override
    public boolean hasSettings(Object object) {
        return hashed ? loadFactorOf(object) != HashTables.LOAD_FACTOR : hasSettings();
    }

    private float loadFactorOf(Object table) {
        Float known = loadFactors.get(table);
        if (known == null) {
            known = HashTables.loadFactor(table);
            loadFactors.put(table, known);
        }
        return known;
    }

    @Override
    public void requireRestorable(Object container, long[] earlierBits, long[] bits, boolean stays) {
        String name = type.getSimpleName();
        if (hashed && HashTables.hasTrees(container, (int) bits[0])) {
            throw new Refusal(
                    "is a " + name + " with so many colliding hash codes that its order cannot be restored: use a"
                            + " Linked" + name + ", or give the keys a better hashCode()");
        } else if (hashed
                && stays
                && Platform.PORTABLE
                && HashTables.bucketsFor((int) bits[0]) > HashTables.bucketsFor((int) earlierBits[0])) {
            throw new Refusal(
                    "is a " + name + " that has grown, which Android cannot take back in place, so its order would"
                            + " differ after a restore: use a Linked" + name);
        } else if (stays && type == PriorityQueue.class) {
            requireInOrder(container);
        }
    }

    private void requireInOrder(Object sorted) {
        if (!SortedCollections.isInOrder(sorted)) {
            throw new Refusal(
                    "is a " + type.getSimpleName() + " that is out of order, because an element has changed in it:"
                            + " remove an element before you change its key, and add it again");
        }
    }

    /** Only a trial on a copy shows whether a map is in access order. */
    @Override
    @SuppressWarnings("unchecked")
    void readSettings(Object object, Parts out) {
        if (hashed && hasSettings(object)) {
            out.bits(Float.floatToIntBits(loadFactorOf(object)));
        } else if (SORTED.contains(type)) {
            requireInOrder(object); // a load sorts it afresh, since a new version of the game may compare otherwise
        } else if (object instanceof LinkedHashMap<?, ?> linked) {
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

    private static @Nullable Object parameter(Object object) {
        if (object instanceof SortedMap<?, ?> sorted) {
            return sorted.comparator();
        } else if (object instanceof SortedSet<?> sorted) {
            return sorted.comparator();
        } else if (object instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        } else if (object instanceof EnumSet<?> set) {
            EnumSet<?> some = set.isEmpty() ? EnumSet.complementOf(set) : set;
            return some.isEmpty() ? null : some.iterator().next().getDeclaringClass();
        }
        return SerialForm.fields(EnumMap.class, object).get("keyType");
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
        } else if (hashed) {
            return newTable(
                    (int) bits[0], bits.length > 1 ? Float.intBitsToFloat((int) bits[1]) : HashTables.LOAD_FACTOR);
        }
        return fixed || parameterized ? null : instances.create(type);
    }

    @Override
    public boolean isKeyed() {
        return !fixed && (map || Set.class.isAssignableFrom(type) || SORTED.contains(type));
    }

    /** A comparator is the last child, and so at a key's place. */
    @Override
    public boolean isPlacedBy(int child, Object value) {
        return isKeyed() && (!map || child % 2 == 0) && (SORTED.contains(type) || HashTables.hashesByState(value));
    }

    @Override
    boolean findsKeys(Object container) {
        return HashTables.findsKeys(container);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    Object prepare(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (hashed && Platform.PORTABLE && target != null && target.getClass() == type) {
            return tableFor(target, (int) bits[0]);
        }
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
    @SuppressWarnings("unchecked")
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        int count = children.length - (parameterized ? 1 : 0);
        Object object = prepare(target, bits, children);
        if (hashed) {
            HashTables.clear(
                    object,
                    (int) bits[0],
                    () -> bits.length > 1 ? Float.intBitsToFloat((int) bits[1]) : loadFactorOf(object));
        }
        if (type == OVER_ARRAY) {
            Collections.copy((List<@Nullable Object>) object, Arrays.asList(children));
        } else if (hashed && map) {
            HashTables.fill((Map<@Nullable Object, @Nullable Object>) object, children);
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
        return fixed ? Unmodifiables.seal(type, object) : object;
    }

    private Object newTable(int sizing, float loadFactor) {
        Object table = HashTables.create(map, sizing, loadFactor);
        loadFactors.put(table, loadFactor);
        return table;
    }

    /** Android cannot shrink a table, so another takes the place of one that has grown. */
    private Object tableFor(Object table, int sizing) {
        Object usable = HashTables.canGrowTo(table, sizing) ? table : replacements.get(table);
        if (usable == null || (usable != table && !HashTables.canGrowTo(usable, sizing))) {
            usable = newTable(sizing, loadFactorOf(table));
            replacements.put(table, usable);
        }
        return usable;
    }

    @Override
    public boolean readsKeysToRestore() {
        return type != TreeSet.class && type != TreeMap.class;
    }

    @Override
    public Object restore(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        if (!SORTED.contains(type)) {
            return write(target, bits, children);
        }
        List<@Nullable Object> content = Arrays.asList(children).subList(0, children.length - 1);
        Object sorted = type == PriorityQueue.class ? write(target, bits, children) : prepare(target, bits, children);
        if (sorted instanceof TreeSet<?> set) {
            SortedCollections.fill(set, content);
        } else if (sorted instanceof TreeMap<?, ?> entries) {
            SortedCollections.fill(entries, content);
        } else if (!holds(sorted, bits, children, new Parts())) {
            // Nothing fills a queue that is out of order but its constructor.
            Object other = replacements.get(sorted);
            if (other == null || !holds(other, bits, children, new Parts())) {
                other = SortedCollections.queueOf(content, ObjectWalk.comparatorOf(sorted));
                replacements.put(sorted, other);
            }
            return other;
        }
        return sorted;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object create(@Nullable Object parameter) {
        if (type == TreeMap.class) {
            return new TreeMap<>((Comparator) parameter);
        } else if (type == TreeSet.class) {
            return new TreeSet<>((Comparator) parameter);
        } else if (type == PriorityQueue.class) {
            return new PriorityQueue<>((Comparator) parameter);
        } else if (parameterized) {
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
        if (hashed || (fixed && !List.class.isAssignableFrom(type))) {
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

    @Override
    public void checkSaved(long[] bits, int children) {
        require(!hashed
                || bits.length < 2
                || (Float.intBitsToFloat((int) bits[1]) >= 0.01f && Float.intBitsToFloat((int) bits[1]) <= 1000));
        require(!hashed || (bits[0] >= 0 && bits[0] <= 4L * children + MAX_SPARE_CAPACITY));
    }
}
