package dev.offstage.history.save.internal.names;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.annotations.Wire;
import dev.offstage.core.internal.table.FieldTracker;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Rules;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keys for the shared objects that a system keeps for life: its pools, aspects, archetypes and the like. */
final class SystemKeys {
    private final IdentityHashMap<Object, String> keys = new IdentityHashMap<>();
    private final Map<String, Object> objects = new HashMap<>();

    SystemKeys(World world) {
        for (BaseSystem system : FieldTracker.gameSystems(world)) {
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
                        || Rules.isPool(field.getType()));
    }

    @Nullable
    String keyOf(Object shared) {
        return keys.get(shared);
    }

    @Nullable
    Object lookup(String key) {
        return objects.get(key);
    }
}
