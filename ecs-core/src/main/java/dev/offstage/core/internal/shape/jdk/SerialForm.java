package dev.offstage.core.internal.shape.jdk;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the private fields of a few JDK classes through their serialized form, which is documented and stable. */
public final class SerialForm {
    private SerialForm() {}

    /** The fields that {@code type}'s {@code writeObject} puts, by name. */
    public static Map<String, Object> fields(Class<?> type, Object object) {
        try {
            if (type == EnumMap.class) {
                return Map.of("keyType", keyType((EnumMap<?, ?>) object));
            }
            return write(type, object).fields;
        } catch (IOException e) {
            throw failed(type, e);
        }
    }

    /** The first number that {@code type}'s {@code writeObject} writes after its fields. */
    static int firstInt(Class<?> type, Object object) {
        try {
            return write(type, object).ints.getInt(0);
        } catch (IOException e) {
            throw failed(type, e);
        }
    }

    private static FieldSink write(Class<?> type, Object object) throws IOException {
        return Platform.PORTABLE ? FieldSink.serialize(object) : SerialHooks.write(type, object);
    }

    /** Of an empty {@code HashMap}. It is the last of the fields, which are followed by a block of two numbers and an end mark. */
    static int threshold(Object empty) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(empty);
        } catch (IOException e) {
            throw failed(HashMap.class, e);
        }
        return ByteBuffer.wrap(bytes.toByteArray()).getInt(bytes.size() - 15);
    }

    /** An empty EnumMap shows its key type only to a real stream. */
    private static Class<?> keyType(EnumMap<?, ?> map) throws IOException {
        if (!map.isEmpty()) {
            return map.keySet().iterator().next().getDeclaringClass();
        }
        List<Class<?>> written = new ArrayList<>();
        try (ObjectOutputStream out = new ObjectOutputStream(new ByteArrayOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
                written.add(type);
            }
        }) {
            out.writeObject(map);
        }
        return written.stream().filter(Class::isEnum).findFirst().orElseThrow();
    }

    static OffstageException failed(Class<?> type, Throwable cause) {
        return new OffstageException(
                "This JVM does not let Offstage reach a " + type.getName() + ": mark it shared or derived.", cause);
    }
}
