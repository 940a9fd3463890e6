package dev.offstage.core.internal.artemis;

import static java.lang.invoke.MethodType.methodType;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reflection on Artemis's private members. Whatever is missing is reported as an unsupported version. */
final class Privates {
    private Privates() {}

    static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException | RuntimeException e) {
            throw unsupported(owner.getSimpleName() + "." + name, e);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T get(Class<?> owner, String name, Object target) {
        try {
            return (T) field(owner, name).get(target);
        } catch (IllegalAccessException e) {
            throw unsupported(owner.getSimpleName() + "." + name, e);
        }
    }

    /** Whether the field holds an object. */
    static boolean isSet(Field field, Object target) {
        try {
            return field.get(target) != null;
        } catch (IllegalAccessException e) {
            throw unsupported(field.getName(), e);
        }
    }

    /** Sets a field, and returns the action that sets it back. */
    static Runnable swap(Class<?> owner, String name, Object target, @Nullable Object value) {
        Object before = get(owner, name, target);
        Field field = field(owner, name);
        set(field, target, value);
        return () -> set(field, target, before);
    }

    static void set(Field field, Object target, @Nullable Object value) {
        try {
            field.set(target, value);
        } catch (IllegalAccessException e) {
            throw Platform.finalFieldDenied(field, e);
        }
    }

    static <T> Constructor<T> constructor(Class<T> owner, Class<?>... parameters) {
        try {
            Constructor<T> constructor = owner.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException | RuntimeException e) {
            throw unsupported("the constructor of " + owner.getSimpleName(), e);
        }
    }

    static <T> T construct(Constructor<T> constructor, Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw unsupported(constructor.toString(), e);
        }
    }

    /** The method, bound to its receiver. It takes the one argument given here, if any, which is primitive if that is a box, and returns nothing. */
    static Runnable call(Object receiver, String name, Object... argument) {
        try {
            Class<?>[] types = methodType(
                            void.class,
                            Arrays.stream(argument).map(Object::getClass).toArray(Class<?>[]::new))
                    .unwrap()
                    .parameterArray();
            Method method = receiver.getClass().getDeclaredMethod(name, types);
            method.setAccessible(true);
            MethodHandle handle = MethodHandles.insertArguments(
                            MethodHandles.lookup().unreflect(method).bindTo(receiver), 0, argument)
                    .asType(methodType(void.class));
            return () -> run(handle);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw unsupported(receiver.getClass().getSimpleName() + "." + name + "()", e);
        }
    }

    private static void run(MethodHandle handle) {
        try {
            handle.invokeExact();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new OffstageException("An entity callback threw " + e, e);
        }
    }

    private static OffstageException unsupported(String member, Exception cause) {
        return new OffstageException(
                "This version of Artemis-odb is not supported: " + member
                        + " is missing or out of reach. Use artemis-odb 2.1.0 to 2.3.0, and give a shrinker the rules in the jar's META-INF/proguard.",
                cause);
    }
}
