package dev.offstage.core.internal.engine.value;

import dev.offstage.OffstageException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes objects: by the constructor without arguments where there is one, otherwise without running any. */
public final class Instances {
    private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();
    private final Map<Class<?>, Constructor<?>> bareConstructors = new HashMap<>();
    private final Map<Class<?>, Object[]> prototypes = new HashMap<>();

    public Object create(Class<?> type) {
        return construct(constructors.computeIfAbsent(type, Instances::constructor));
    }

    /** As {@link #bare}, for a copy that a query makes: a constructor might draw a random number. */
    public Object createQuietly(Class<?> type) {
        return construct(bareConstructors.computeIfAbsent(type, SerialForm::bareConstructor));
    }

    /** An instance with every field zero, made without running the class's code. */
    public static Object bare(Class<?> type) {
        return construct(SerialForm.bareConstructor(type));
    }

    public static @Nullable Constructor<?> noArguments(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(it -> it.getParameterCount() == 0 && it.trySetAccessible())
                .findFirst()
                .orElse(null);
    }

    private static Constructor<?> constructor(Class<?> type) {
        Constructor<?> constructor = noArguments(type);
        return constructor != null ? constructor : SerialForm.bareConstructor(type);
    }

    /** Whether {@link #prototype} can be asked without running a constructor. */
    public boolean hasPrototype(Class<?> type) {
        return prototypes.containsKey(type);
    }

    /** An instance as its constructor leaves it, which must not be changed. */
    public Object prototype(Class<?> type) {
        return pairOf(type)[0];
    }

    private Object[] pairOf(Class<?> type) {
        return prototypes.computeIfAbsent(type, it -> new Object[] {create(it), create(it)});
    }

    /**
     * Whether each new instance has an object of its own in this field. It runs constructors, which may draw random
     * numbers, so ask only during a restore, before tracked state is put back.
     */
    public boolean constructs(Class<?> type, Member member) {
        Object[] pair = pairOf(type);
        return member.get(pair[0]) != member.get(pair[1]);
    }

    /** Components that are not among the values are zero or null. */
    static Object createRecord(Class<?> type, Map<String, @Nullable Object> values) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        @Nullable Object[] arguments = new @Nullable Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            Primitive primitive = Primitive.of(types[i]);
            arguments[i] = values.getOrDefault(components[i].getName(), primitive == null ? null : primitive.box(0));
        }
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(types);
            canonical.setAccessible(true);
            return construct(canonical, arguments);
        } catch (NoSuchMethodException e) {
            throw new OffstageException(type.getName() + " has no canonical constructor.", e);
        }
    }

    static Object construct(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new OffstageException("Cannot create a " + constructor.getName() + ": " + cause, cause);
        }
    }
}
