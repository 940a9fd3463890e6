package dev.offstage.history.preset;

import static java.util.Objects.requireNonNull;

import com.artemis.ComponentMapper;
import com.artemis.ComponentType;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.StateModel;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * For games that use artemis-odb-contrib. Its {@code Schedule} with its pooled operations, and its {@code @Singleton}
 * components, rewind and save without any configuration. This adds its extended mappers.
 */
public final class ContribPreset {
    private static final String MAPPER = "net.mostlyoriginal.api.plugin.extendedcomponentmapper.M";

    private ContribPreset() {}

    /**
     * Shares each extended mapper, {@code M}, under the class of its component, as Artemis's own mappers are.
     *
     * @throws OffstageException when the world is built, if the game does not have that class
     */
    public static Consumer<StateModel> mappers() {
        return state -> share(find(state.world()), state);
    }

    private static Class<?> find(World world) {
        for (int i = 0; i < world.getSystems().size(); i++) {
            try {
                return Class.forName(
                        MAPPER, false, world.getSystems().get(i).getClass().getClassLoader());
            } catch (ClassNotFoundException e) {
                // A later system's loader may have it.
            }
        }
        throw new OffstageException(
                "The game has no " + MAPPER + ". Add contrib-core to it, or leave this preset out.");
    }

    private static <T> void share(Class<T> type, StateModel state) {
        Field inner = Member.fieldsNamed(type, new String[] {"mapper"}).get(0);
        Map<String, T> made = new HashMap<>();
        state.shared(
                type,
                mapper -> ((ComponentMapper<?>) requireNonNull(Member.read(inner, mapper)))
                        .getType()
                        .getType()
                        .getName(),
                component -> made.computeIfAbsent(component, unused -> create(type, component, state.world())));
    }

    private static <T> @Nullable T create(Class<T> type, String component, World world) {
        for (ComponentType known : world.getComponentManager().getComponentTypes()) {
            if (known.getType().getName().equals(component)) {
                try {
                    return type.getConstructor(Class.class, World.class).newInstance(known.getType(), world);
                } catch (ReflectiveOperationException e) {
                    throw new OffstageException("Cannot make an extended mapper for " + component + ": " + e, e);
                }
            }
        }
        return null;
    }
}
