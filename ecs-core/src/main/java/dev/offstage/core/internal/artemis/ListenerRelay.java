package dev.offstage.core.internal.artemis;

import com.artemis.EntitySubscription;
import com.artemis.EntitySubscription.SubscriptionExtra;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.utils.Bag;
import com.artemis.utils.IntBag;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of one subscription's list of listeners. Artemis is handed the relay for each of them, so it knows how
 * far the news of a batch has got, and can go on from there after a listener has thrown.
 */
final class ListenerRelay extends Bag<SubscriptionListener> implements SubscriptionListener {
    private final Subscriptions all;
    private final EntitySubscription subscription;
    // Artemis's own bags, which are empty unless it is telling listeners of them.
    private final IntBag removed;
    private final IntBag inserted;
    private final IntBag single = new IntBag(1);
    /** For each listener, the entities for which its {@code inserted} has thrown. */
    private final IdentityHashMap<SubscriptionListener, IntSet> lost = new IdentityHashMap<>();

    /** How many of the listeners are not {@linkplain QuietListener quiet}. */
    private int loud;

    private int index;
    private SubscriptionListener listener = this;
    private boolean inserting;
    /** How much of the batch the listener has been handed. */
    private int handed;

    ListenerRelay(Subscriptions all, EntitySubscription subscription) {
        super(SubscriptionListener.class);
        this.all = all;
        this.subscription = subscription;
        Object extra = Privates.get(EntitySubscription.class, "extra", subscription);
        removed = Privates.get(SubscriptionExtra.class, "removed", extra);
        inserted = Privates.get(SubscriptionExtra.class, "inserted", extra);
        Privates.<Bag<SubscriptionListener>>get(SubscriptionExtra.class, "listeners", extra)
                .forEach(this::add);
        Privates.set(Privates.field(SubscriptionExtra.class, "listeners"), extra, this);
    }

    @Override
    public SubscriptionListener get(int index) {
        this.index = index;
        listener = super.get(index);
        all.informing(this);
        return this;
    }

    @Override
    public void removed(IntBag entities) {
        tell(false, entities, 0);
    }

    @Override
    public void inserted(IntBag entities) {
        tell(true, entities, 0);
    }

    @Override
    public void add(SubscriptionListener added) {
        super.add(added);
        loud += added instanceof QuietListener ? 0 : 1;
    }

    @Override
    public boolean remove(SubscriptionListener gone) {
        boolean had = super.remove(gone);
        loud -= had && !(gone instanceof QuietListener) ? 1 : 0;
        return had;
    }

    boolean isQuiet() {
        return loud == 0;
    }

    boolean isInforming() {
        return !removed.isEmpty() || !inserted.isEmpty();
    }

    /** Tells what is left of a batch, beginning after the call that threw. */
    void finishInforming() {
        if (!isInforming()) {
            return;
        }
        boolean wasRemoving = !inserting;
        tell(inserting, inserting ? inserted : removed, handed);
        if (wasRemoving) {
            inserted(inserted);
        }
        while (index + 1 < size()) {
            get(index + 1);
            removed(removed);
            inserted(inserted);
        }
        removed.setSize(0);
        inserted.setSize(0);
        subscription.getEntities().setSize(0); // a cache, which Artemis fills again
    }

    /** Makes again each call of {@code inserted} that threw, unless the listener has heard of its entity since. */
    void repeatLostInserts() {
        for (int i = 0; i < size() && !lost.isEmpty(); i++) {
            IntSet entities = lost.remove(super.get(i));
            if (entities != null) {
                IntBag batch = new IntBag();
                entities.intStream().sorted().forEach(batch::add);
                listener = super.get(i);
                inserted(batch);
            }
        }
    }

    private void tell(boolean inserting, IntBag batch, int from) {
        this.inserting = inserting;
        handed = batch.size();
        if (from >= batch.size()) {
            return;
        }
        IntSet owed = lost.isEmpty() ? null : lost.get(listener);
        for (int i = from; owed != null && i < batch.size(); i++) {
            owed.remove(batch.get(i));
        }
        ListenerGuard guard = all.guard();
        if (guard.watches(listener)) {
            guard.pass(listener, () -> hand(batch, from, guard));
        } else {
            hand(batch, from, null);
        }
    }

    private void hand(IntBag batch, int from, @Nullable ListenerGuard guard) {
        if (!all.hearsOneByOne(listener)) {
            call(batch, guard);
            return;
        }
        for (handed = from; handed < batch.size(); ) {
            single.set(0, batch.get(handed++));
            call(single, guard);
        }
    }

    private void call(IntBag entities, @Nullable ListenerGuard guard) {
        boolean finished = false;
        all.calls++;
        try {
            if (inserting) {
                listener.inserted(entities);
            } else {
                listener.removed(entities);
            }
            finished = true;
        } catch (RuntimeException e) {
            if (guard == null) {
                throw e;
            }
            guard.holdBack(e);
        } finally {
            all.calls--;
            if (!finished && inserting && !(listener instanceof QuietListener)) {
                IntSet owed = lost.computeIfAbsent(listener, unused -> new IntOpenHashSet());
                Arrays.stream(entities.getData(), 0, entities.size()).forEach(owed::add);
            }
        }
    }
}
