package dev.offstage.core.internal.types;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Goes through live objects by plain reflection, breadth first. It needs no catalog, so it can run while the game may
 * still describe its state, and it can look into collections that cannot be copied.
 */
public final class ObjectWalk {
    /** Hears of each object once. */
    public interface Visitor {
        /**
         * Takes one object.
         *
         * @param path the way from the root, such as {@code .cells[2]}, or null if that may be another in another run
         * @param opaque whether the walk does not look into it
         */
        void visit(Object object, @Nullable String path, boolean opaque);
    }

    private record Visit(Object object, @Nullable String path) {}

    private static final Function<Class<?>, Boolean> OPAQUE = Platform.perClass(type -> Rules.isInfrastructure(type)
            || Pools.isPool(type)
            || Component.class.isAssignableFrom(type)
            || Platform.isLambda(type)
            || Machinery.isMachinery(type)
            || Machinery.isAsset(type)
            || Machinery.isPhysics(type));

    private static final Function<Class<?>, List<Field>> FIELDS =
            Platform.perClass(type -> Member.fieldsOf(type).stream()
                    .filter(field -> Member.isOpen(field.getDeclaringClass()) && !Member.isCache(field))
                    .collect(toList()));

    private static final Function<Class<?>, Boolean> EXTENDS_JDK = Platform.perClass(
            type -> Member.fieldsOf(type).stream().anyMatch(field -> !Member.isOpen(field.getDeclaringClass())));

    private final Rules rules;
    private final Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private final Deque<Visit> steps = new ArrayDeque<>(4);
    private final int limit;
    private long hash;

    private ObjectWalk(Rules rules, int limit) {
        this.rules = rules;
        this.limit = limit;
    }

    /** Visits at most so many objects, the nearest first. Atoms do not count. */
    public static void visit(@Nullable Object root, Rules rules, int limit, Visitor visitor) {
        new ObjectWalk(rules, limit).run(root, "", visitor);
    }

    /** A number that is another once the value has changed. It means nothing in another run. */
    public static long fingerprint(@Nullable Object root, Rules rules) {
        ObjectWalk walk = new ObjectWalk(rules, Integer.MAX_VALUE);
        walk.run(root, null, (object, path, opaque) -> {});
        return walk.hash;
    }

    /** Whether the walk stops at its objects, because they are no part of a value. */
    public static boolean isOpaque(Class<?> type) {
        return OPAQUE.apply(type);
    }

    /** Whether it is one of the JDK's objects whose content a fingerprint follows. */
    public static boolean showsContent(Object object) {
        return object instanceof Map
                || object instanceof Collection
                || object instanceof Date
                || object instanceof Calendar
                || isText(object);
    }

    /** Whether its text is its content. */
    private static boolean isText(Object object) {
        return object instanceof CharSequence
                || object instanceof Number
                || object instanceof BitSet
                || object instanceof StringJoiner
                || object instanceof AtomicBoolean
                || object instanceof AtomicIntegerArray
                || object instanceof AtomicLongArray
                || object instanceof IntSummaryStatistics
                || object instanceof LongSummaryStatistics
                || object instanceof DoubleSummaryStatistics;
    }

    private static byte[] stateOf(Random random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(random);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void run(@Nullable Object root, @Nullable String rootPath, Visitor visitor) {
        add(root, rootPath);
        for (Visit step = steps.poll(); step != null; step = steps.poll()) {
            boolean opaque = OPAQUE.apply(step.object.getClass()) || !open(step.object, step.path);
            visitor.visit(step.object, step.path, opaque);
            mix(
                    opaque
                            ? System.identityHashCode(step.object)
                            : step.object.getClass().hashCode());
        }
    }

    /** Adds what is in the object, and says whether that could be seen. */
    private boolean open(Object object, @Nullable String path) {
        Class<?> type = object.getClass();
        List<Field> fields = FIELDS.apply(type);
        for (Field field : fields) {
            if (!rules.isMarkedDerived(field)) {
                add(Member.read(field, object), isHashOrdered(field) ? null : below(path, ".", field.getName(), ""));
            }
        }
        if (object instanceof Object[] elements) {
            addAll(elements, path);
        } else if (type.isArray()) {
            Primitive element = requireNonNull(Primitive.of(type.getComponentType()));
            for (int i = 0, length = Array.getLength(object); i < length && limit == Integer.MAX_VALUE; i++) {
                mix(element.get(object, i));
            }
        } else if (Platform.isJdk(type) || EXTENDS_JDK.apply(type)) {
            return openJdkPart(object, path) || !fields.isEmpty();
        }
        return true;
    }

    @SuppressWarnings("JavaUtilDate") // a game may hold one
    private boolean openJdkPart(Object object, @Nullable String path) {
        if (Vendor.isCollectionLibrary(object.getClass())) {
            return true;
        }
        add(comparatorOf(object), below(path, ".", "comparator", "()"));
        // Copied first, because a synchronized collection may be another thread's too.
        if (object instanceof Map<?, ?> map) {
            for (Object key : map.keySet().toArray()) {
                add(key, null);
            }
            Object[] entries = map.entrySet().toArray();
            for (Object it : entries) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) it;
                boolean named =
                        entry.getKey() != null && Atoms.isAtom(entry.getKey().getClass());
                add(entry.getValue(), named ? below(path, "[", entry.getKey(), "]") : null);
            }
        } else if (object instanceof Collection<?> elements) {
            addAll(elements.toArray(), object instanceof Set ? null : path);
        } else if (isText(object)) {
            mix(object.toString().hashCode());
        } else if (object instanceof AtomicReference<?> cell) {
            add(cell.get(), below(path, ".", "get", "()"));
        } else if (object instanceof Date date) {
            mix(date.getTime());
        } else if (object instanceof Calendar calendar) {
            mix(calendar.getTimeInMillis());
        } else if (object.getClass() == Random.class && limit == Integer.MAX_VALUE) {
            mix(Arrays.hashCode(stateOf((Random) object)));
        } else {
            return object instanceof Random;
        }
        return true;
    }

    /** Null unless the object is a sorted collection with one. */
    public static @Nullable Comparator<?> comparatorOf(@Nullable Object object) {
        if (object instanceof SortedSet<?> set) {
            return set.comparator();
        } else if (object instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        return object instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    private static boolean isHashOrdered(Field field) {
        return Vendor.isCollectionLibrary(field.getDeclaringClass())
                && field.getName().matches("(key|value)(Table)?")
                && field.getType().isArray();
    }

    private void addAll(@Nullable Object[] elements, @Nullable String path) {
        for (int i = 0; i < elements.length && met.size() < limit; i++) {
            add(elements[i], below(path, "[", i, "]"));
        }
    }

    private static @Nullable String below(@Nullable String path, String before, Object step, String after) {
        return path == null ? null : path + before + step + after;
    }

    private void add(@Nullable Object value, @Nullable String path) {
        if (value == null || Atoms.isAtom(value.getClass())) {
            mix(Objects.hashCode(value));
        } else if (met.size() < limit && met.add(value)) {
            steps.add(new Visit(value, path));
            mix(met.size());
        } else {
            mix(System.identityHashCode(value));
        }
    }

    private void mix(long value) {
        hash = HashCommon.murmurHash3(31 * hash + value + 1);
    }
}
