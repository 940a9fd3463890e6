package dev.offstage.core.internal.types;

import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the objects that the systems held when the world had been built, by the path of fields to each. A world that is built the
 * same way has the like of each under the same key, so a save can name an asset or a callback that has no other name,
 * and a load can write into an object that others still hold.
 */
public final class InitialObjects {
    /** Of a key, which goes on with a class, a hash sign, a field and the way on from there. */
    public static final String PREFIX = "initial:";

    /** So many objects of one field are looked at, and so many of those that are copied get a key. */
    private static final int VISITED = 4096;

    private static final int COPIED = 64;

    /** Where an object was first met. The owner is null for a static field. */
    public record Place(String key, @Nullable Object owner, Field field) {}

    private final Rules rules;
    private final IdentityHashMap<Object, Place> places = new IdentityHashMap<>();
    private final Map<String, Object> byKey = new LinkedHashMap<>();
    private final Set<Class<?>> classes = new LinkedHashSet<>();

    public InitialObjects(Rules rules) {
        this.rules = rules;
    }

    /** Notes all that a field leads to. */
    public void add(@Nullable Object owner, Field field) {
        String root = PREFIX + (owner == null ? field.getDeclaringClass() : owner.getClass()).getName() + "#"
                + field.getName();
        add(new Place(root, owner, field), Member.read(field, owner));
    }

    /** Notes a value at a place, and all that it leads to. */
    public void add(Place start, @Nullable Object value) {
        String root = start.key;
        int[] copied = {0};
        // A load can give neither such a field nor a List.of in it another object, so it has to find each element.
        int limit = start.owner == null && Modifier.isFinal(start.field.getModifiers()) && isNestedInJdk(value)
                ? VISITED
                : COPIED;
        ObjectWalk.visit(value, rules, VISITED, (object, path, opaque) -> {
            classes.add(object.getClass());
            if (path != null && (opaque || copied[0]++ < limit) && byKey.putIfAbsent(root + path, object) == null) {
                places.putIfAbsent(object, new Place(root + path, start.owner, start.field));
            }
        });
    }

    private static boolean isNestedInJdk(@Nullable Object value) {
        return value != null
                && Platform.isJdk(value.getClass())
                && value.getClass().getEnclosingClass() != null;
    }

    public @Nullable Place placeOf(Object object) {
        return places.get(object);
    }

    public @Nullable Object find(String key) {
        return byKey.get(key);
    }

    /** Those that have a key. */
    public Collection<Object> all() {
        return byKey.values();
    }

    /** The classes of all that were met. */
    public Set<Class<?>> classes() {
        return classes;
    }
}
