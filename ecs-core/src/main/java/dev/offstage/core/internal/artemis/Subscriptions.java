package dev.offstage.core.internal.artemis;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseEntitySystem;
import com.artemis.EntitySubscription;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.Manager;
import com.artemis.World;
import com.artemis.utils.BitVector;
import com.artemis.utils.ImmutableBag;
import com.artemis.utils.IntBag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a world's subscriptions right when a listener throws. Artemis then abandons the flush: the listeners behind that
 * one never hear of the batch, and the subscriptions behind it never learn of it.
 */
public final class Subscriptions {
    private final World world;
    private final ImmutableBag<EntitySubscription> subscriptions;
    private final ListenerGuard guard;
    private final List<ListenerRelay> relays = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Boolean> oneByOne = new IdentityHashMap<>();
    private @Nullable ListenerRelay last;
    private boolean cutShort;

    /** How many calls of listeners are under way. */
    int calls;

    public Subscriptions(World world) {
        guard = new ListenerGuard(world);
        this.world = world;
        subscriptions = world.getAspectSubscriptionManager().getSubscriptions();
    }

    public ListenerGuard guard() {
        return guard;
    }

    /** Whether a subscription listener is running. */
    public boolean isCalling() {
        return calls > 0;
    }

    /** Gives a relay to each subscription that is new since the last call. Not for use during a flush. */
    public void adopt() {
        while (relays.size() < subscriptions.size()) {
            relays.add(new ListenerRelay(this, subscriptions.get(relays.size())));
        }
    }

    /** Whether {@code Aspect.all()}, which is told of every deletion, may have a listener that is not quiet. */
    public boolean isEveryDeletionHeard() {
        return relays.isEmpty() || !relays.get(0).isQuiet();
    }

    /** Whether a listener has thrown out of a flush that has not been finished. Not for use during a flush. */
    public boolean wasCutShort() {
        return cutShort || (last != null && last.isInforming());
    }

    /** Goes on with whatever flush was abandoned. The next flush completes that. */
    public void finishFlush(IntPredicate isAlive, int endOfIds) {
        cutShort = true;
        relays.forEach(ListenerRelay::finishInforming);
        Object batch = Privates.get(World.class, "batchProcessor", world);
        BitVector deleted = Privates.get(batch.getClass(), "deleted", batch);
        for (int i = 0; i < subscriptions.size(); i++) {
            BitVector members = subscriptions.get(i).getActiveEntityIds();
            IntBag gone = new IntBag();
            for (int entity = members.nextSetBit(0); entity >= 0; entity = members.nextSetBit(entity + 1)) {
                if (!isAlive.test(entity) && !deleted.unsafeGet(entity)) {
                    gone.add(entity);
                }
            }
            Privates.call(subscriptions.get(i), "process", new IntBag(0), gone).run();
        }
        BitVector changed = Privates.get(batch.getClass(), "changed", batch);
        IntStream.range(0, endOfIds).filter(isAlive).forEach(changed::unsafeSet);
        cutShort = false;
    }

    /** See {@link ListenerRelay#repeatLostInserts}. Flush first. */
    public void repeatLostInserts() {
        relays.forEach(ListenerRelay::repeatLostInserts);
    }

    @SuppressWarnings("ReferenceEquality")
    void informing(ListenerRelay relay) {
        cutShort |= last != null && last != relay && last.isInforming();
        last = relay;
    }

    /** Whether Artemis would pass the listener's batches to the game one entity at a time in any case. */
    boolean hearsOneByOne(SubscriptionListener listener) {
        return oneByOne.computeIfAbsent(listener.getClass(), Subscriptions::takesSingleEntities);
    }

    private static boolean takesSingleEntities(Class<?> listener) {
        if (!BaseEntitySystem.class.isAssignableFrom(listener)) {
            return listener.getName().startsWith(Manager.class.getName() + "$");
        }
        List<Class<?>> own = new ArrayList<>();
        for (Class<?> it = listener; !it.getName().startsWith("com.artemis."); it = it.getSuperclass()) {
            own.add(it);
        }
        List<Class<?>> taken = own.stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> Set.of("inserted", "removed").contains(method.getName()))
                .flatMap(method -> Arrays.stream(method.getParameterTypes()))
                .collect(toList());
        return !taken.isEmpty() && !taken.contains(IntBag.class);
    }
}
