package dev.offstage.core.internal.tick;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Field;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Reads the object in one field of a batch of components, for {@link ReadAhead}. */
interface FieldLoop {
    /** Returns the sum of what was read, which means nothing. An entity may lack the component. */
    long read(ComponentMapper<?> mapper, int[] entities, int from, int to);

    /**
     * A loop for an open field.
     *
     * @param touch reads from each cache line of a value that will be needed
     */
    static FieldLoop of(Field field, ToLongFunction<@Nullable Object> touch) {
        FieldLoop generated = Platform.PORTABLE ? null : FieldLoopGenerator.generate(field, touch);
        return generated != null ? generated : reflective(field, touch);
    }

    private static FieldLoop reflective(Field field, ToLongFunction<@Nullable Object> touch) {
        return (mapper, entities, from, to) -> {
            long read = 0;
            try {
                for (int i = from; i < to; i++) {
                    Component component = mapper.get(entities[i]);
                    read += component == null ? 0 : touch.applyAsLong(field.get(component));
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
            return read;
        };
    }
}
