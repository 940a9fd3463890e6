package dev.offstage.core.internal.shape.jdk;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.NewerApi;
import dev.offstage.core.internal.platform.Platform;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Calls the private {@code writeObject} and {@code readObject} of a JDK class on a living object. No bytes are ever
 * deserialized. The JDK offers these methods to serialization libraries, without a warning or an opened module.
 */
@NewerApi
public final class SerialHooks {
    private static final Object FACTORY = factory();
    private static final Function<Class<?>, MethodHandle> WRITERS = handles("writeObjectForSerialization");
    private static final Function<Class<?>, MethodHandle> READERS = handles("readObjectForSerialization");

    private SerialHooks() {}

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
            throw SerialForm.failed(type, e);
        }
    }

    private static Function<Class<?>, MethodHandle> handles(String method) {
        return Platform.perClass(type -> (MethodHandle) ask(method, type));
    }

    /** A constructor that runs a superclass's, and none of the class's own code. */
    public static Constructor<?> bareConstructor(Class<?> type, Class<?> base, Class<?>... parameters) {
        try {
            return (Constructor<?>) FACTORY.getClass()
                    .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                    .invoke(FACTORY, type, base.getConstructor(parameters));
        } catch (ReflectiveOperationException e) {
            throw SerialForm.failed(type, e);
        }
    }

    /** Runs {@code type}'s {@code writeObject}, and nothing else of serialization. */
    public static FieldSink write(Class<?> type, Object object) {
        try {
            FieldSink sink = new FieldSink();
            WRITERS.apply(type).invoke(object, sink);
            return sink;
        } catch (Throwable e) {
            throw SerialForm.failed(type, e);
        }
    }

    /** Runs {@code type}'s {@code readObject} on a living object. Every count in the stream is zero. */
    public static void read(Class<?> type, Object object, Map<String, Object> fields) {
        read(type, object, fields, new Object[0]);
    }

    /** The same for a class that knows its size, and reads so many elements. */
    public static void read(Class<?> type, Object object, Map<String, Object> fields, @Nullable Object[] elements) {
        try {
            READERS.apply(type).invoke(object, new FieldSource(fields, elements));
        } catch (Throwable e) {
            throw SerialForm.failed(type, e);
        }
    }
}
