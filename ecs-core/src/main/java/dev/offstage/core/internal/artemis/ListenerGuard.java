package dev.offstage.core.internal.artemis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.EntitySystem;
import com.artemis.World;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands between subscriptions and the game's listeners for the length of a restore. It mutes the chosen ones, notices
 * when any other runs, and holds back what they throw.
 */
public final class ListenerGuard {
    /** Whom to mute besides those that the game chose. */
    public enum Muting {
        NOBODY,
        /** Each listener, once it has created an entity. */
        CREATORS,
        /** All but Artemis's own. */
        EVERYBODY
    }

    /** artemis-odb-contrib's strict mode throws when any entity gains a singleton, as its own does in a load. */
    private static final String SINGLETON_VALIDATION =
            "net.mostlyoriginal.api.SingletonPlugin$SingletonValidationSystem";

    private final World world;
    private final List<Class<?>> muted = new ArrayList<>();
    /** Whether each listener that has been met is silent. */
    private final IdentityHashMap<SubscriptionListener, Boolean> silent = new IdentityHashMap<>();

    private @Nullable IdBlock block;
    private Muting muting = Muting.NOBODY;
    private boolean ran;
    private @Nullable RuntimeException failure;

    ListenerGuard(World world) {
        this.world = world;
    }

    /** Mutes the listeners of these types, and the inner listeners of such systems, in every restore. */
    public void mute(List<Class<?>> types) {
        muted.addAll(types);
    }

    /** Starts to watch a restore of the block, or changes whom it mutes. */
    public void begin(Muting muting, IdBlock block) {
        this.muting = muting;
        this.block = block;
        silent.clear();
    }

    public void end() {
        block = null;
        silent.clear();
    }

    /** Whether a listener has run since this was last asked. */
    public boolean takeRan() {
        boolean result = ran;
        ran = false;
        return result;
    }

    /** The first thing that a listener has thrown since this was last asked. */
    public @Nullable RuntimeException takeFailure() {
        RuntimeException first = failure;
        failure = null;
        return first;
    }

    /** The tag and group managers write only their own state, which is compared at the end in any case. */
    boolean watches(SubscriptionListener listener) {
        return block != null
                && !(listener instanceof QuietListener)
                && !listener.getClass().getName().startsWith("com.artemis.managers.");
    }

    /** Makes the calls that tell a listener of one batch, unless it is muted. */
    void pass(SubscriptionListener listener, Runnable calls) {
        if (silent.computeIfAbsent(listener, this::isMuted)) {
            // Such a system learns only from its callbacks that its list of entities is out of date.
            if (listener instanceof EntitySystem) {
                Privates.set(Privates.field(EntitySystem.class, "shouldSyncEntities"), listener, true);
            }
            return;
        }
        ran = true;
        IdBlock.Counter created = requireNonNull(block).counter();
        long before = created.next();
        calls.run();
        if (muting == Muting.CREATORS && created.next() != before) {
            silent.put(listener, true);
        }
    }

    void holdBack(RuntimeException thrown) {
        failure = failure == null ? thrown : failure;
    }

    private boolean isMuted(SubscriptionListener listener) {
        if (muting == Muting.EVERYBODY) {
            return ownersOf(listener).stream()
                    .noneMatch(owner -> owner.getClass().getName().startsWith("com.artemis."));
        }
        return listener.getClass().getName().equals(SINGLETON_VALIDATION)
                || (!muted.isEmpty()
                        && (isChosen(listener) || ownersOf(listener).stream().allMatch(this::isChosen)));
    }

    private boolean isChosen(Object listener) {
        return muted.stream().anyMatch(type -> type.isInstance(listener));
    }

    /** The system that a listener is an inner class of, as a Manager's is, or all that may be it. Otherwise the listener. */
    private List<?> ownersOf(SubscriptionListener listener) {
        if (listener instanceof BaseSystem) {
            return List.of(listener);
        }
        for (Field field : listener.getClass().getDeclaredFields()) {
            if (field.isSynthetic() && BaseSystem.class.isAssignableFrom(field.getType()) && Platform.tryOpen(field)) {
                return List.of(Privates.<Object>get(listener.getClass(), field.getName(), listener));
            }
        }
        // For Java 21 and later, javac leaves that field out of an inner class that does not use it.
        for (Class<?> it = listener.getClass(); isInner(it); it = it.getEnclosingClass()) {
            List<?> systems = IntStream.range(0, world.getSystems().size())
                    .mapToObj(world.getSystems()::get)
                    .filter(it.getEnclosingClass()::isInstance)
                    .collect(toList());
            if (!systems.isEmpty()) {
                return systems;
            }
        }
        return List.of(listener);
    }

    /** Whether its instances are made for an instance of the class around it. */
    private static boolean isInner(Class<?> type) {
        Method method = type.getEnclosingMethod();
        return type.getEnclosingClass() != null
                && !Modifier.isStatic(type.getModifiers())
                && (method == null || !Modifier.isStatic(method.getModifiers()));
    }
}
