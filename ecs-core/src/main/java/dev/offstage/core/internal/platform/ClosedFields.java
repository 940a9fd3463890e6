package dev.offstage.core.internal.platform;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a JDK object that has no other way to tell whether it has changed. It never writes. */
public final class ClosedFields {
    private ClosedFields() {}

    /** Their values, with primitives boxed. Empty on Android, and on a JVM that does not allow it. */
    public static Optional<List<@Nullable Object>> of(Object object) {
        try {
            return Platform.PORTABLE ? Optional.empty() : Optional.of(read(object));
        } catch (ReflectiveOperationException refused) {
            return Optional.empty();
        }
    }

    /** By reflection, because javac warns at any mention of the class. */
    private static List<@Nullable Object> read(Object object) throws ReflectiveOperationException {
        Class<?> access = Class.forName("sun.misc.Unsafe");
        Field instance = access.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        List<@Nullable Object> values = new ArrayList<>();
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    String kind =
                            field.getType().isPrimitive() ? field.getType().getName() : "Object";
                    String getter = "get" + Character.toUpperCase(kind.charAt(0)) + kind.substring(1);
                    Object offset =
                            access.getMethod("objectFieldOffset", Field.class).invoke(unsafe, field);
                    values.add(
                            access.getMethod(getter, Object.class, long.class).invoke(unsafe, object, offset));
                }
            }
        }
        return values;
    }
}
