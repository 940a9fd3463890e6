package dev.offstage.core.internal.engine.value;

import dev.offstage.OffstageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the private fields of a few JDK classes through their serialized form, which is documented and
 * stable, by handing their own {@code writeObject} and {@code readObject} a stream that only holds fields. No bytes are
 * ever deserialized. The JDK offers these methods to serialization libraries, without a warning or an opened module.
 */
final class SerialForm {
    private static final Object FACTORY = factory();
    private static final ClassValue<MethodHandle> WRITERS = handles("writeObjectForSerialization");
    private static final ClassValue<MethodHandle> READERS = handles("readObjectForSerialization");

    private SerialForm() {}

    /** By reflection only because javac warns at any mention of the class. */
    private static Object factory() {
        try {
            return Class.forName("sun.reflect.ReflectionFactory")
                    .getMethod("getReflectionFactory")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new OffstageException("Offstage needs the jdk.unsupported module: add it to your jlink image.", e);
        }
    }

    private static Object ask(String method, Class<?> type) {
        try {
            return FACTORY.getClass().getMethod(method, Class.class).invoke(FACTORY, type);
        } catch (ReflectiveOperationException e) {
            throw failed(type, e);
        }
    }

    private static ClassValue<MethodHandle> handles(String method) {
        return new ClassValue<>() {
            @Override
            protected MethodHandle computeValue(Class<?> type) {
                return (MethodHandle) ask(method, type);
            }
        };
    }

    /** A constructor that runs none of the class's code. */
    static Constructor<?> bareConstructor(Class<?> type) {
        return bareConstructor(type, Object.class);
    }

    /** The same, but for the constructor of a superclass. */
    static Constructor<?> bareConstructor(Class<?> type, Class<?> base, Class<?>... parameters) {
        try {
            return (Constructor<?>) FACTORY.getClass()
                    .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(FACTORY, type, base.getConstructor(parameters));
        } catch (ReflectiveOperationException e) {
            throw failed(type, e);
        }
    }

    /** The fields that {@code type}'s {@code writeObject} puts, by name. */
    static Map<String, Object> fields(Class<?> type, Object object) {
        try {
            if (type == EnumMap.class) {
                return Map.of("keyType", keyType((EnumMap<?, ?>) object));
            }
            return write(type, object).fields;
        } catch (Throwable e) {
            throw failed(type, e);
        }
    }

    /** The first number that {@code type}'s {@code writeObject} writes after its fields. */
    static int firstInt(Class<?> type, Object object) {
        try {
            return write(type, object).ints.getInt(0);
        } catch (Throwable e) {
            throw failed(type, e);
        }
    }

    private static FieldSink write(Class<?> type, Object object) throws Throwable {
        FieldSink sink = new FieldSink();
        WRITERS.get(type).invoke(object, sink);
        return sink;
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
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
                written.add(type);
            }
        }) {
            out.writeObject(map);
        }
        return written.stream().filter(Class::isEnum).findFirst().orElseThrow();
    }

    /** Runs {@code type}'s {@code readObject} on a living object. Every count in the stream is zero. */
    static void read(Class<?> type, Object object, Map<String, Object> fields) {
        read(type, object, fields, new Object[0]);
    }

    /** The same for a class that knows its size, and reads so many elements. */
    static void read(Class<?> type, Object object, Map<String, Object> fields, @Nullable Object[] elements) {
        try {
            READERS.get(type).invoke(object, new FieldSource(fields, elements));
        } catch (Throwable e) {
            throw failed(type, e);
        }
    }

    private static OffstageException failed(Class<?> type, Throwable cause) {
        return new OffstageException(
                "This JVM does not let Offstage reach a " + type.getName() + ": mark it shared or derived.", cause);
    }
}
