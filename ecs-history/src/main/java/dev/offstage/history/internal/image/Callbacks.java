package dev.offstage.history.internal.image;

import com.artemis.BaseSystem;
import com.artemis.EntitySubscription;
import com.artemis.EntitySubscription.SubscriptionExtra;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.EntitySystem;
import com.artemis.World;
import com.artemis.utils.Bag;
import com.artemis.utils.ImmutableBag;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.artemis.Privates;
import dev.offstage.core.internal.artemis.QuietListener;
import dev.offstage.core.internal.ids.IdBlock;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Mutes the game's chosen subscription listeners for the length of a restore, and notices when any other one runs. */
public final class Callbacks {
    private final World world;
    private final List<Class<?>> muted;
    private final List<Bag<SubscriptionListener>> listenerBags = new ArrayList<>();
    private final List<Runnable> undo = new ArrayList<>();
    private final SubscriptionListener watcher = new Watcher();
    private boolean ran;

    private final class Watcher implements SubscriptionListener {
        @Override
        public void inserted(IntBag entities) {
            ran = true;
        }

        @Override
        public void removed(IntBag entities) {
            ran = true;
        }
    }

    /** Takes a listener's place. Given a counter of entities, it passes calls on until one of them moves it. */
    private static final class Stand implements SubscriptionListener {
        private final SubscriptionListener listener;
        private IdBlock.@Nullable Counter counter;

        Stand(SubscriptionListener listener, IdBlock.@Nullable Counter counter) {
            this.listener = listener;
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
            IdBlock.Counter created = counter;
            if (created != null) {
                long before = created.next();
                call.run();
                counter = created.next() == before ? created : null;
            } else if (listener instanceof EntitySystem) {
                // It learns only from its callbacks that its list of entities is stale.
                Privates.set(Privates.field(EntitySystem.class, "shouldSyncEntities"), listener, true);
            }
        }
    }

    public Callbacks(World world, List<Class<?>> muted) {
        this.world = world;
        this.muted = muted;
    }

    /** Whom to mute besides those that the game chose. */
    enum Muting {
        NOBODY,
        /** Each listener, once it has created an entity. */
        CREATORS,
        /** All but Artemis's own. */
        EVERYBODY
    }

    void begin(Muting muting, IdBlock block) {
        end();
        ImmutableBag<EntitySubscription> subscriptions =
                world.getAspectSubscriptionManager().getSubscriptions();
        while (listenerBags.size() < subscriptions.size()) {
            Object extra = Privates.get(EntitySubscription.class, "extra", subscriptions.get(listenerBags.size()));
            listenerBags.add(Privates.get(SubscriptionExtra.class, "listeners", extra));
        }
        for (Bag<SubscriptionListener> listeners : listenerBags) {
            boolean watch = false;
            for (int i = 0; i < listeners.size(); i++) {
                SubscriptionListener listener = listeners.get(i);
                if (listener instanceof QuietListener) {
                    continue;
                }
                if (isMuted(listener, muting)) {
                    replace(listeners, i, new Stand(listener, null));
                } else {
                    watch = true;
                    if (muting == Muting.CREATORS) {
                        replace(listeners, i, new Stand(listener, block.counter()));
                    }
                }
            }
            if (watch) {
                listeners.add(watcher);
                undo.add(() -> listeners.remove(watcher));
            }
        }
    }

    void end() {
        undo.forEach(Runnable::run);
        undo.clear();
    }

    /** Whether a listener has run since this was last asked. */
    boolean takeRan() {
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

    private void replace(Bag<SubscriptionListener> listeners, int index, Stand stand) {
        SubscriptionListener listener = listeners.get(index);
        listeners.set(index, stand);
        undo.add(() -> {
            for (int i = 0; i < listeners.size(); i++) {
                if (listeners.get(i) == stand) {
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
