package dev.offstage.fidelity;

import com.artemis.Aspect;
import com.artemis.Component;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.internal.levels.FacetRule;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Derived components that an entity has while it matches an aspect and its room is within a range of levels. The
 * library adds and removes them, and declares their types derived. Immutable.
 *
 * <p>Hooks must not change logical state. One that needs entities of its own makes them with {@code
 * Simulation.createOutside}. Each gets the entity's id, on the world's thread.
 */
public final class Facet {
    final FacetRule rule;

    private Facet(FacetRule rule) {
        this.rule = rule;
    }

    /**
     * A facet without hooks.
     *
     * @throws OffstageException if a component is one of the library's own, which are logical
     */
    @SafeVarargs
    public static Facet of(Levels levels, Aspect.Builder aspect, Class<? extends Component>... components) {
        return of(levels, aspect.copy(), null, List.of(components));
    }

    /**
     * A facet without hooks for the light flights whose cargo passes a test. Hooks read the cargo from {@link
     * Flights#cargo}. Light flights have only facets of this kind.
     *
     * @param cargo must depend on nothing but its argument
     * @throws OffstageException if the levels include {@link Level#ABSTRACT}, where a light flight has no components
     */
    @SafeVarargs
    public static Facet ofLight(Levels levels, LongPredicate cargo, Class<? extends Component>... components) {
        if (levels.contains(Level.ABSTRACT)) {
            throw new OffstageException("A light flight has no components while it is abstract. Use"
                    + " Levels.atLeast(Level.PHYSICS) or Levels.only(...) with PHYSICS or REAL.");
        }
        return of(levels, null, Objects.requireNonNull(cargo, "cargo"), List.of(components));
    }

    private static Facet of(
            Levels levels,
            Aspect.@Nullable Builder aspect,
            @Nullable LongPredicate cargo,
            List<Class<? extends Component>> components) {
        Objects.requireNonNull(levels, "levels");
        for (Class<? extends Component> type : components) {
            if (type == Flight.class || type == Resident.class || type == Room.class) {
                throw new OffstageException(type.getSimpleName()
                        + " is logical state, so a facet cannot add it. Name it in the facet's aspect instead.");
            }
        }
        return new Facet(
                new FacetRule(level -> levels.contains(Level.ofRank(level)), aspect, cargo, components, null, null));
    }

    /** This facet with a hook that fills in the components, called after they are added. */
    public Facet onAttach(IntConsumer hook) {
        return new Facet(rule.withAttach(Objects.requireNonNull(hook, "attach")));
    }

    /** This facet with a hook called before the components go, also when the entity has been deleted. */
    public Facet onRelease(IntConsumer hook) {
        return new Facet(rule.withRelease(Objects.requireNonNull(hook, "release")));
    }
}
