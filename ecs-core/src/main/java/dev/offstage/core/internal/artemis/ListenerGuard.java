package dev.offstage.core.internal.artemis;

import static java.util.Objects.requireNonNull;

import com.artemis.BaseSystem;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.EntitySystem;
import dev.offstage.core.internal.ids.IdBlock;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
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

    private final List<Class<?>> muted = new ArrayList<>();
    /** Whether each listener that has been met is silent. */
    private final IdentityHashMap<SubscriptionListener, Boolean> silent = new IdentityHashMap<>();

    private @Nullable IdBlock block;
    private Muting muting = Muting.NOBODY;
    private boolean ran;
    private @Nullable RuntimeException failure;

    ListenerGuard() {}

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
            return !ownerOf(listener).getClass().getName().startsWith("com.artemis.");
        }
        return !muted.isEmpty() && muted.stream().anyMatch(type -> type.isInstance(ownerOf(listener)));
    }

    /** The system that a listener is, or is an inner class of, as a Manager's is. Otherwise the listener. */
    private static Object ownerOf(SubscriptionListener listener) {
        if (!(listener instanceof BaseSystem)) {
            for (Field field : listener.getClass().getDeclaredFields()) {
                if (field.isSynthetic() && BaseSystem.class.isAssignableFrom(field.getType())) {
                    return Privates.get(listener.getClass(), field.getName(), listener);
                }
            }
        }
        return listener;
    }
}
