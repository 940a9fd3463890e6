package dev.offstage.core.internal.types;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseComponentMapper;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys of shared objects, both ways. Besides those that the game names, the world, its systems and mappers have
 * keys, and so has any constant that its own class or a superclass declares, such as {@code Color.RED}.
 */
public final class SharedObjects {
    private record Keyed<T>(Class<T> type, Function<T, @Nullable String> key, Function<String, @Nullable T> lookup) {
        String prefix() {
            return type.getName() + ":";
        }

        @Nullable
        String keyOf(Object instance) {
            String name = key.apply(type.cast(instance));
            return name == null ? null : prefix() + name;
        }
    }

    /** Of the key of a constant, which goes on with its class, a hash sign and its field. */
    public static final String CONSTANT = "constant:";

    private static final String NAMED = "named:";
    private static final String MAPPER = "mapper:";
    private static final String SAVED = "saved:";

    private final World world;
    private final IdentityHashMap<Object, String> keys = new IdentityHashMap<>();
    private final Map<String, Object> byKey = new HashMap<>();
    private final Set<Object> tracked = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Keyed<?>> keyedTypes = new ArrayList<>();
    private final List<Keyed<?>> savedKeys = new ArrayList<>();
    private final Set<Class<?>> searched = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Class<?>> withInstances = Collections.newSetFromMap(new IdentityHashMap<>());

    /** In a detached copy: what the functions of the keyed types returned. */
    private final IdentityHashMap<Object, String> askedKeys;

    public SharedObjects(World world) {
        this.world = world;
        askedKeys = new IdentityHashMap<>(0);
        put("world", world);
        put("jdk:reverseOrder", Collections.reverseOrder());
        put("jdk:caseInsensitiveOrder", String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < world.getSystems().size(); i++) {
            BaseSystem system = world.getSystems().get(i);
            put("system:" + system.getClass().getName(), system);
        }
    }

    private SharedObjects(SharedObjects original, IdentityHashMap<Object, String> askedKeys) {
        world = original.world;
        this.askedKeys = askedKeys;
        keys.putAll(original.keys);
        withInstances.addAll(original.withInstances);
    }

    /** A copy that returns the same keys, and is not for looking them up. */
    public SharedObjects detach(IdentityHashMap<Object, String> askedKeys) {
        return new SharedObjects(this, askedKeys);
    }

    public <T> void addType(Class<T> type, Function<T, @Nullable String> key, Function<String, @Nullable T> lookup) {
        keyedTypes.add(new Keyed<>(type, key, lookup));
    }

    @SuppressWarnings("ReferenceEquality")
    public void addInstance(String key, Object instance) {
        if (byKey.getOrDefault(NAMED + key, instance) != instance) {
            throw new OffstageException("Another object is already shared as '" + key + "'. Choose another key.");
        }
        put(NAMED + key, instance);
    }

    public void addTracked(String name, Object instance) {
        put("tracked:" + name, instance);
        tracked.add(instance);
    }

    /** Gives keys that only saves use. The digest goes on knowing such objects by their class. */
    public <T> void addSavedKeys(
            Class<T> type, Function<T, @Nullable String> key, Function<String, @Nullable T> lookup) {
        savedKeys.add(new Keyed<>(type, key, lookup));
    }

    /** The key for a save, or null. */
    public @Nullable String savedKeyOf(Object instance) {
        String key = keyOf(instance);
        for (int i = 0; key == null && i < savedKeys.size(); i++) {
            key = savedKeys.get(i).type().isInstance(instance)
                    ? savedKeys.get(i).keyOf(instance)
                    : null;
            key = key == null ? null : SAVED + key;
        }
        return key;
    }

    /** The keys that single objects have been shared under, in alphabetical order. */
    public List<String> instanceKeys() {
        return byKey.keySet().stream()
                .filter(key -> key.startsWith(NAMED))
                .map(key -> key.substring(NAMED.length()))
                .sorted()
                .collect(toList());
    }

    public boolean isTracked(Object instance) {
        return tracked.contains(instance);
    }

    private void put(String key, Object instance) {
        keys.putIfAbsent(instance, key);
        byKey.put(key, instance);
        withInstances.add(instance.getClass());
    }

    /** How many objects have a key of their own. The number only grows. */
    public int named() {
        return byKey.size();
    }

    /** Whether this very object is shared, though others of its class are copied. */
    public boolean isShared(Object instance) {
        findConstants(instance.getClass());
        return withInstances.contains(instance.getClass()) && keys.containsKey(instance);
    }

    /** Whether some object of exactly this class is known to be shared. */
    public boolean hasInstanceOf(Class<?> type) {
        return withInstances.contains(type);
    }

    /** Null if the game gave it no key. */
    public @Nullable String keyOf(Object instance) {
        if (isShared(instance)) {
            return keys.get(instance);
        } else if (instance instanceof BaseComponentMapper<?> mapper) {
            return MAPPER + SavedNames.of(mapper.getType().getType());
        }
        for (Keyed<?> keyed : keyedTypes) {
            String key = keyed.type().isInstance(instance) ? keyed.keyOf(instance) : null;
            if (key != null) {
                return key;
            }
        }
        return askedKeys.get(instance);
    }

    /**
     * Null if nothing has the key. That of a constant is left to the caller.
     *
     * @param find finds a class without running its code
     */
    public @Nullable Object lookup(String key, Function<String, @Nullable Class<?>> find) {
        if (key.startsWith(MAPPER)) {
            Class<?> type = find.apply(key.substring(MAPPER.length()));
            return type == null ? null : world.getMapper(type.asSubclass(Component.class));
        }
        for (Keyed<?> keyed : keyedTypes) {
            if (key.startsWith(keyed.prefix())) {
                return keyed.lookup().apply(key.substring(keyed.prefix().length()));
            }
        }
        return savedKeys.stream()
                .filter(keyed -> key.startsWith(SAVED + keyed.prefix()))
                .<Object>map(keyed -> keyed.lookup().apply(key.substring((SAVED + keyed.prefix()).length())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(byKey.get(key));
    }

    private void findConstants(Class<?> type) {
        if (!searched.add(type) || type.isArray() || !Member.isOpen(type)) {
            return;
        }
        if (type.getSuperclass() != null) {
            findConstants(type.getSuperclass());
        }
        for (Field field : Member.staticsOf(type)) {
            boolean own = Modifier.isFinal(field.getModifiers()) && type.isAssignableFrom(field.getType());
            Object constant = own && Platform.tryOpen(field) ? Member.read(field, null) : null;
            if (constant != null) {
                put(CONSTANT + SavedNames.of(type) + "#" + field.getName(), constant);
            }
        }
    }
}
