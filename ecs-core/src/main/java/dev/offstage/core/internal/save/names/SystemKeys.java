package dev.offstage.core.internal.save.names;

import com.artemis.BaseSystem;
import com.artemis.annotations.Wire;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Pools;
import dev.offstage.core.internal.types.Rules;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keys for the shared objects that a system keeps for life: its pools, aspects and the like, and what it was built with. */
final class SystemKeys {
    private final IdentityHashMap<Object, String> keys = new IdentityHashMap<>();
    private final Map<String, Object> objects = new HashMap<>();

    private final InitialObjects initial;

    SystemKeys(UndeclaredState undeclared) {
        initial = undeclared.initialObjects();
        for (BaseSystem system : undeclared.systems()) {
            for (Field field : Member.fieldsOf(system.getClass())) {
                Object value = isForLife(field) ? Member.read(field, system) : null;
                if (value != null) {
                    String key = "field:" + system.getClass().getName() + "#" + field.getName();
                    keys.putIfAbsent(value, key);
                    objects.put(key, value);
                }
            }
        }
    }

    private static boolean isForLife(Field field) {
        return Member.isOpen(field.getDeclaringClass())
                && !field.getType().isPrimitive()
                && (Modifier.isFinal(field.getModifiers())
                        || field.isAnnotationPresent(Wire.class)
                        || Rules.isInfrastructure(field.getType())
                        || Pools.isPool(field.getType()));
    }

    @Nullable
    String keyOf(Object shared) {
        InitialObjects.Place place = initial.placeOf(shared);
        return keys.getOrDefault(shared, place == null ? null : place.key());
    }

    @Nullable
    Object lookup(String key) {
        return objects.getOrDefault(key, initial.find(key));
    }
}
