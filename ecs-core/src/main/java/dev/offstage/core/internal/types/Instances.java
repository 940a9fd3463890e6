package dev.offstage.core.internal.types;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisException;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** Makes objects: by the constructor without arguments where there is one, otherwise without running any. */
public final class Instances {
    private static final int POOL_SIZE = 64;

    private static final Function<Class<?>, ObjectInstantiator<?>> BARE =
            Platform.perClass(new StdInstantiatorStrategy()::newInstantiatorOf);
    private static final Function<Class<?>, RecordMaker> RECORDS = Platform.perClass(RecordMaker::new);

    private final Map<Class<?>, Supplier<Object>> makers = new HashMap<>();
    private final Map<Class<?>, Object[]> prototypes = new HashMap<>();

    public Object create(Class<?> type) {
        return makers.computeIfAbsent(type, Instances::maker).get();
    }

    /** As {@link #bare}, for a copy that a query makes: a constructor might draw a random number. */
    public Object createQuietly(Class<?> type) {
        return bare(type);
    }

    /** An instance with every field zero, made without running the class's code. */
    public static Object bare(Class<?> type) {
        try {
            return BARE.apply(type).newInstance();
        } catch (ObjenesisException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new OffstageException("Cannot create a " + type.getName() + ": " + cause, cause);
        }
    }

    public static @Nullable Constructor<?> noArguments(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(it -> it.getParameterCount() == 0 && Platform.tryOpen(it))
                .findFirst()
                .orElse(null);
    }

    private static Supplier<Object> maker(Class<?> type) {
        Constructor<?> constructor = noArguments(type);
        if (constructor != null) {
            return () -> construct(constructor);
        }
        // libGDX's PooledLinkedList makes its pool in its only constructor, which takes the pool's size.
        for (Constructor<?> sized : type.getConstructors()) {
            if (Vendor.isCollectionLibrary(type)
                    && !Pools.productsHeldBy(type).isEmpty()
                    && Arrays.equals(sized.getParameterTypes(), new Class<?>[] {int.class})) {
                return () -> construct(sized, POOL_SIZE);
            }
        }
        return () -> bare(type);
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

    public static RecordMaker recordMaker(Class<?> type) {
        return RECORDS.apply(type);
    }

    public static Object construct(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new OffstageException("Cannot create a " + constructor.getName() + ": " + cause, cause);
        }
    }
}
