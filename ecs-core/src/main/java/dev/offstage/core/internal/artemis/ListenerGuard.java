package dev.offstage.core.internal.artemis;

import com.artemis.BaseSystem;
import com.artemis.EntitySubscription;
import com.artemis.EntitySubscription.SubscriptionExtra;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.EntitySystem;
import com.artemis.World;
import com.artemis.utils.Bag;
import com.artemis.utils.ImmutableBag;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.ids.IdBlock;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Mutes the game's chosen subscription listeners for the length of a restore, and notices when any other one runs. */
public final class ListenerGuard {
    private final World world;
    private final List<Class<?>> muted = new ArrayList<>();
    private final List<Bag<SubscriptionListener>> listenerBags = new ArrayList<>();
    private final List<Runnable> undo = new ArrayList<>();
    private boolean ran;
    private @Nullable RuntimeException failure;

    /**
     * Takes a listener's place. It holds back what the listener throws, because Artemis would never tell the
     * subscriptions after this one of the change.
     */
    private final class StandIn implements SubscriptionListener {
        private final SubscriptionListener listener;
        private final IdBlock.@Nullable Counter counter;
        private boolean silent;

        /** Given a counter of entities, it falls silent once a call has moved it. */
        StandIn(SubscriptionListener listener, boolean silent, IdBlock.@Nullable Counter counter) {
            this.listener = listener;
            this.silent = silent;
            this.counter = counter;
        }

        @Override
        public void inserted(IntBag entities) {
            pass(() -> listener.inserted(entities));
        }

        @Override
        public void removed(IntBag entities) {
            pass(() -> listener.removed(entities));
        }

        private void pass(Runnable call) {
            if (!silent) {
                ran = true;
                long before = created();
                try {
                    call.run();
                } catch (RuntimeException e) {
                    failure = failure == null ? e : failure;
                    markStale();
                }
                silent = created() != before;
            } else {
                markStale();
            }
        }

        private long created() {
            return counter == null ? 0 : counter.next();
        }

        /** Such a system learns only from its callbacks that its list of entities is out of date. */
        private void markStale() {
            if (listener instanceof EntitySystem) {
                Privates.set(Privates.field(EntitySystem.class, "shouldSyncEntities"), listener, true);
            }
        }
    }

    public ListenerGuard(World world) {
        this.world = world;
    }

    /** Mutes the listeners of these types, and the inner listeners of such systems, in every restore. */
    public void mute(List<Class<?>> types) {
        muted.addAll(types);
    }

    /** Whom to mute besides those that the game chose. */
    public enum Muting {
        NOBODY,
        /** Each listener, once it has created an entity. */
        CREATORS,
        /** All but Artemis's own. */
        EVERYBODY
    }

    public void begin(Muting muting, IdBlock block) {
        end();
        ImmutableBag<EntitySubscription> subscriptions =
                world.getAspectSubscriptionManager().getSubscriptions();
        while (listenerBags.size() < subscriptions.size()) {
            Object extra = Privates.get(EntitySubscription.class, "extra", subscriptions.get(listenerBags.size()));
            listenerBags.add(Privates.get(SubscriptionExtra.class, "listeners", extra));
        }
        for (Bag<SubscriptionListener> listeners : listenerBags) {
            for (int i = 0; i < listeners.size(); i++) {
                SubscriptionListener listener = listeners.get(i);
                if (!isQuiet(listener)) {
                    replace(
                            listeners,
                            i,
                            new StandIn(
                                    listener,
                                    isMuted(listener, muting),
                                    muting == Muting.CREATORS ? block.counter() : null));
                }
            }
        }
    }

    /** The tag and group managers write only their own state, which is compared at the end in any case. */
    private static boolean isQuiet(SubscriptionListener listener) {
        return listener instanceof QuietListener
                || listener.getClass().getName().startsWith("com.artemis.managers.");
    }

    /** The first thing that a listener has thrown since this was last asked. */
    public @Nullable RuntimeException takeFailure() {
        RuntimeException first = failure;
        failure = null;
        return first;
    }

    public void end() {
        undo.forEach(Runnable::run);
        undo.clear();
    }

    /** Whether a listener has run since this was last asked. */
    public boolean takeRan() {
        boolean result = ran;
        ran = false;
        return result;
    }

    private boolean isMuted(SubscriptionListener listener, Muting muting) {
        if (muting == Muting.EVERYBODY) {
            return !ownerOf(listener).getClass().getName().startsWith("com.artemis.");
        }
        return !muted.isEmpty() && muted.stream().anyMatch(type -> type.isInstance(ownerOf(listener)));
    }

    private void replace(Bag<SubscriptionListener> listeners, int index, StandIn standIn) {
        SubscriptionListener listener = listeners.get(index);
        listeners.set(index, standIn);
        undo.add(() -> {
            for (int i = 0; i < listeners.size(); i++) {
                if (listeners.get(i) == standIn) {
                    listeners.set(i, listener);
                }
            }
        });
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
