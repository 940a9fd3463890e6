package dev.offstage.fidelity;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import dev.offstage.OffstageException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Derived components that an entity has while it matches an aspect and its room is within a range of levels. The
 * library adds and removes them, and declares their types derived. A room's own entity counts as being in that room, if
 * the aspect requires some component. Immutable.
 *
 * <p>Hooks must not change logical state. One that needs entities of its own makes them with {@code
 * Simulation.createOutside}. Each gets the entity's id, on the world's thread.
 *
 * <p>The components are added before the attach hook, and removed after the release hook. An entity that is made during a
 * tick gets its facets before the next system runs. One from which the game removes {@link Flight} or {@link Resident} by
 * hand has left its room, and its facets go when Artemis next updates its subscriptions. If a hook throws, the facet's
 * components go, and the next seek or load builds every facet again.
 */
public final class Facet {
    /** A facet's hooks in one world. They can hold that world's mappers and systems: see {@link Facet#hooks}. */
    public interface Hooks {
        /** Fills in the components, which have just been added. */
        default void attach(int entity) {}

        /** Runs before the components go, also when the entity has been deleted. */
        default void release(int entity) {}

        /**
         * Runs when a rewind or a load has changed an entity that is to keep this facet.
         *
         * @return whether the components are now up to date. If not, they are released and attached again.
         */
        default boolean update(int entity) {
            return false;
        }
    }

    final Levels levels;
    final Aspect.@Nullable Builder aspect;
    final @Nullable LongPredicate cargo;
    final List<Class<? extends Component>> components;

    private final @Nullable Function<World, ? extends Hooks> hooks;
    private final @Nullable IntConsumer attach;
    private final @Nullable IntConsumer release;
    private final @Nullable IntConsumer update;

    private Facet(
            Levels levels,
            Aspect.@Nullable Builder aspect,
            @Nullable LongPredicate cargo,
            List<Class<? extends Component>> components,
            @Nullable Function<World, ? extends Hooks> hooks,
            @Nullable IntConsumer attach,
            @Nullable IntConsumer release,
            @Nullable IntConsumer update) {
        this.levels = levels;
        this.aspect = aspect;
        this.cargo = cargo;
        this.components = components;
        this.hooks = hooks;
        this.attach = attach;
        this.release = release;
        this.update = update;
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
        return new Facet(levels, aspect, cargo, components, null, null, null, null);
    }

    /** This facet with a hook that fills in the components, called after they are added. */
    public Facet onAttach(IntConsumer hook) {
        return new Facet(
                levels, aspect, cargo, components, hooks, Objects.requireNonNull(hook, "attach"), release, update);
    }

    /** This facet with a hook called before the components go, also when the entity has been deleted. */
    public Facet onRelease(IntConsumer hook) {
        return new Facet(
                levels, aspect, cargo, components, hooks, attach, Objects.requireNonNull(hook, "release"), update);
    }

    /**
     * This facet with a hook that brings the components up to date when a rewind or a load has changed the entity.
     * Without one they are released and attached again, and lose what they held. An empty hook keeps them as they are.
     */
    public Facet onUpdate(IntConsumer hook) {
        return new Facet(
                levels, aspect, cargo, components, hooks, attach, release, Objects.requireNonNull(hook, "update"));
    }

    /**
     * This facet with hooks that can reach their world. Each world calls {@code factory} once, as it initializes. They
     * attach and update before any other hooks of this facet, and release after them.
     */
    public Facet hooks(Function<World, ? extends Hooks> factory) {
        return new Facet(
                levels, aspect, cargo, components, Objects.requireNonNull(factory, "factory"), attach, release, update);
    }

    /** Makes all of its hooks for one world, as one. A facet with no hooks and no fields is always up to date. */
    Hooks hooksIn(World world) {
        Hooks own = hooks == null ? new Hooks() {} : Objects.requireNonNull(hooks.apply(world), "the facet's hooks");
        boolean isTag = hooks == null
                && attach == null
                && release == null
                && components.stream().allMatch(Facet::hasNoFields);
        return new Hooks() {
            @Override
            public void attach(int entity) {
                own.attach(entity);
                call(attach, entity);
            }

            @Override
            public void release(int entity) {
                call(release, entity);
                own.release(entity);
            }

            @Override
            public boolean update(int entity) {
                boolean updated = own.update(entity);
                call(update, entity);
                return updated || update != null || isTag;
            }
        };
    }

    private static void call(@Nullable IntConsumer hook, int entity) {
        if (hook != null) {
            hook.accept(entity);
        }
    }

    private static boolean hasNoFields(Class<?> type) {
        return type == Component.class
                || (Arrays.stream(type.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers()))
                        && hasNoFields(Objects.requireNonNull(type.getSuperclass())));
    }
}
