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
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Mutes the game's chosen subscription listeners for the length of a restore, and notices when any other one runs. */
public final class Callbacks {
    private final World world;
    private final List<Class<?>> muted;
    private final List<Bag<SubscriptionListener>> listenerBags = new ArrayList<>();
    private final List<Runnable> undo = new ArrayList<>();
    private final SubscriptionListener watcher = new Stand(() -> ran = true);
    private boolean ran;

    /** Takes a listener's place. */
    private record Stand(Runnable action) implements SubscriptionListener, QuietListener {
        @Override
        public void inserted(IntBag entities) {
            action.run();
        }

        @Override
        public void removed(IntBag entities) {
            action.run();
        }
    }

    public Callbacks(World world, List<Class<?>> muted) {
        this.world = world;
        this.muted = muted;
    }

    /** With {@code muteAll}, only Artemis's own listeners go on running. */
    void begin(boolean muteAll) {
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
                if ((muteAll || !muted.isEmpty()) && isMuted(ownerOf(listener), muteAll)) {
                    mute(listeners, i);
                } else {
                    watch = true;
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

    private boolean isMuted(Object owner, boolean muteAll) {
        return muteAll
                ? !owner.getClass().getName().startsWith("com.artemis.")
                : muted.stream().anyMatch(type -> type.isInstance(owner));
    }

    private void mute(Bag<SubscriptionListener> listeners, int index) {
        SubscriptionListener listener = listeners.get(index);
        // An EntitySystem learns only from its callbacks that its list of entities is stale.
        Stand stand = new Stand(() -> {
            if (listener instanceof EntitySystem) {
                Privates.set(Privates.field(EntitySystem.class, "shouldSyncEntities"), listener, true);
            }
        });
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
