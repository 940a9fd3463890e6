package dev.offstage.core.internal.tick;

import static java.lang.invoke.MethodType.methodType;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.offstage.core.internal.platform.NewerApi;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Gives a {@link FieldLoop} a class of its own, in which the JIT compiles it as if it had been written for its field. */
@NewerApi
final class FieldLoopGenerator {
    private FieldLoopGenerator() {}

    /** Null where the class loader does not allow it. */
    static @Nullable FieldLoop generate(Field field, ToLongFunction<@Nullable Object> touch) {
        try (InputStream template = FieldLoopGenerator.class.getResourceAsStream("FieldLoopGenerator$Template.class")) {
            if (template == null) {
                return null;
            }
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle getter = lookup.unreflectGetter(field).asType(methodType(Object.class, Component.class));
            return (FieldLoop)
                    lookup.defineHiddenClassWithClassData(template.readAllBytes(), List.of(getter, touch), true)
                            .lookupClass()
                            .getDeclaredConstructor()
                            .newInstance();
        } catch (IOException | ReflectiveOperationException | LinkageError | UnsupportedOperationException e) {
            return null;
        }
    }

    /** Never loaded as it is. In each hidden copy the getter and the reader are constants. */
    static final class Template implements FieldLoop {
        private static final MethodHandle GETTER = constant(0, MethodHandle.class);

        @SuppressWarnings("unchecked")
        private static final ToLongFunction<@Nullable Object> TOUCH = constant(1, ToLongFunction.class);

        private static <T> T constant(int index, Class<T> type) {
            try {
                return MethodHandles.classDataAt(MethodHandles.lookup(), "_", type, index);
            } catch (IllegalAccessException e) {
                throw new LinkageError("no class data", e);
            }
        }

        @Override
        public long read(ComponentMapper<?> mapper, int[] entities, int from, int to) {
            long read = 0;
            try {
                for (int i = from; i < to; i++) {
                    Component component = mapper.get(entities[i]);
                    read += component == null ? 0 : TOUCH.applyAsLong((Object) GETTER.invokeExact(component));
                }
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
            return read;
        }
    }
}
