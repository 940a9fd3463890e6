package dev.offstage.fidelity.internal.levels;

import com.artemis.Aspect;
import com.artemis.Component;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A facet as the game declared it. It has either an aspect, and is for entities with components, or a test of cargo,
 * and is for light flights.
 */
public record FacetRule(
        IntPredicate levels,
        Aspect.@Nullable Builder aspect,
        @Nullable LongPredicate cargo,
        List<Class<? extends Component>> components,
        @Nullable IntConsumer attach,
        @Nullable IntConsumer release) {

    public FacetRule withAttach(IntConsumer hook) {
        return new FacetRule(levels, aspect, cargo, components, hook, release);
    }

    public FacetRule withRelease(IntConsumer hook) {
        return new FacetRule(levels, aspect, cargo, components, attach, hook);
    }

    /** Whether it has no hooks and its components have no fields, so that nothing in it can be out of date. */
    public boolean isTag() {
        return attach == null && release == null && components.stream().allMatch(FacetRule::hasNoFields);
    }

    private static boolean hasNoFields(Class<?> type) {
        return type == Component.class
                || (Arrays.stream(type.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers()))
                        && hasNoFields(Objects.requireNonNull(type.getSuperclass())));
    }
}
