package dev.offstage.core.internal.tick;

import com.artemis.AspectSubscriptionManager;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.ComponentManager;
import com.artemis.EntityManager;
import com.artemis.EntitySubscription;
import com.artemis.Manager;
import com.artemis.managers.GroupManager;
import com.artemis.managers.TagManager;
import com.artemis.systems.EntityProcessingSystem;
import com.artemis.systems.IteratingSystem;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out from a system's class when it is due, if the game has not said. */
final class SystemSleepers {
    private static final Set<String> TURN = Set.of("checkProcessing", "begin", "processSystem", "end");

    private static final Set<Class<?>> EMPTY_TURN = Set.of(
            Manager.class,
            TagManager.class,
            GroupManager.class,
            EntityManager.class,
            ComponentManager.class,
            AspectSubscriptionManager.class);

    private SystemSleepers() {}

    /** Empty if the system never has work. */
    static Optional<Sleeper> of(BaseSystem system, int index) {
        if (hasEmptyTurn(system) || system.getClass().isAnnotationPresent(Passive.class)) {
            return Optional.empty();
        }
        String name = IdleTicks.nameOf(system);
        String fix = " If it changes no logical state, call simulation.presents(system). If it has work only when"
                + " something else is due, or knows its next tick, call simulation.sleeps(system, ...).";
        EntitySubscription entities = iterated(system);
        if (entities != null) {
            return Optional.of(new Sleeper(
                    () -> !entities.getEntities().isEmpty() && system.isEnabled() ? 0 : Scheduled.NEVER,
                    name + " has entities to process." + fix,
                    index));
        }
        return Optional.of(new Sleeper(
                () -> system.isEnabled() ? 0 : Scheduled.NEVER, name + " runs on every tick." + fix, index));
    }

    static boolean hasEmptyTurn(BaseSystem system) {
        return EMPTY_TURN.contains(lastToDefineTurn(system.getClass()));
    }

    /** Its entities, if all that it does in its turn is to iterate over them. */
    static @Nullable EntitySubscription iterated(BaseSystem system) {
        Class<?> turn = lastToDefineTurn(system.getClass());
        return turn == IteratingSystem.class || turn == EntityProcessingSystem.class
                ? ((BaseEntitySystem) system).getSubscription()
                : null;
    }

    private static Class<?> lastToDefineTurn(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getParameterCount() == 0 && TURN.contains(method.getName())) {
                return type;
            }
        }
        return type == BaseSystem.class ? type : lastToDefineTurn(type.getSuperclass());
    }
}
