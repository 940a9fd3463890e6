package dev.offstage.fidelity;

import com.artemis.Aspect;
import com.artemis.Component;
import dev.offstage.OffstageException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Derived components that an entity has while it matches an aspect and its room is within a range of levels. The
 * library adds and removes them, and declares their types derived. Immutable.
 *
 * <p>Hooks must not change logical state. One that needs entities of its own makes them with {@code
 * Simulation.createOutside}. Each gets the entity's id, on the world's thread.
 */
public final class Facet {
    @SuppressWarnings("UnnecessaryLambda") // It is recognised by identity.
    private static final IntConsumer NO_HOOK = entity -> {};

    final Levels levels;
    final Aspect.Builder aspect;
    final List<Class<? extends Component>> components;
    final IntConsumer attach;
    final IntConsumer release;

    private Facet(
            Levels levels,
            Aspect.Builder aspect,
            List<Class<? extends Component>> components,
            IntConsumer attach,
            IntConsumer release) {
        this.levels = Objects.requireNonNull(levels, "levels");
        this.aspect = aspect.copy();
        this.components = components;
        this.attach = Objects.requireNonNull(attach, "attach");
        this.release = Objects.requireNonNull(release, "release");
    }

    /**
     * A facet without hooks.
     *
     * @throws OffstageException if a component is one of the library's own, which are logical
     */
    @SafeVarargs
    public static Facet of(Levels levels, Aspect.Builder aspect, Class<? extends Component>... components) {
        List<Class<? extends Component>> types = new ArrayList<>();
        for (Class<? extends Component> type : components) {
            if (type == Flight.class || type == Resident.class || type == Room.class) {
                throw new OffstageException(type.getSimpleName()
                        + " is logical state, so a facet cannot add it. Name it in the facet's aspect instead.");
            }
            types.add(type);
        }
        return new Facet(levels, aspect, List.copyOf(types), NO_HOOK, NO_HOOK);
    }

    /** This facet with a hook that fills in the components, called after they are added. */
    public Facet onAttach(IntConsumer hook) {
        return new Facet(levels, aspect, components, hook, release);
    }

    /** This facet with a hook called before the components go, also when the entity has been deleted. */
    public Facet onRelease(IntConsumer hook) {
        return new Facet(levels, aspect, components, attach, hook);
    }

    /** Whether it has no hooks and its components have no fields, so that nothing in it can be out of date. */
    boolean isTag() {
        return attach == NO_HOOK && release == NO_HOOK && components.stream().allMatch(Facet::hasNoFields);
    }

    private static boolean hasNoFields(Class<?> type) {
        return type == Component.class
                || (Arrays.stream(type.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers()))
                        && hasNoFields(Objects.requireNonNull(type.getSuperclass())));
    }
}
