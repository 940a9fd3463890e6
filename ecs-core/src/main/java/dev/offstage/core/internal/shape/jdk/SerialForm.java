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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /** Of a {@code HashMap}, the threshold at which it grows. */
    static int threshold(Object map) {
        return fieldsOf(map).getInt(Float.BYTES);
    }

    /** Of a {@code HashMap} or a {@code HashSet}. */
    static float loadFactor(Object table) {
        return table instanceof Map
                ? fieldsOf(table).getFloat(0)
                : (Float) fields(HashSet.class, table).getOrDefault("loadFactor", HashTables.LOAD_FACTOR);
    }

    /** The load factor and the threshold, which a map shows only to a real stream, just before it writes its first number. */
    @SuppressWarnings("ReferenceEquality")
    private static ByteBuffer fieldsOf(Object map) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ByteBuffer fields = ByteBuffer.allocate(Float.BYTES + Integer.BYTES);
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected @Nullable Object replaceObject(Object object) {
                return object == map ? object : null;
            }

            @Override
            public void writeInt(int value) throws IOException {
                if (fields.hasRemaining()) {
                    flush();
                    fields.put(bytes.toByteArray(), bytes.size() - fields.capacity(), fields.capacity());
                }
            }
        }) {
            out.writeObject(map);
        } catch (IOException e) {
            throw failed(HashMap.class, e);
        }
        return fields.hasRemaining() ? fields.putFloat(0, HashTables.LOAD_FACTOR) : fields;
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
