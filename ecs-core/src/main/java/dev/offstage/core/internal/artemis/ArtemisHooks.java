package dev.offstage.core.internal.artemis;

import static java.util.Objects.requireNonNull;

import com.artemis.Aspect;
import com.artemis.AspectSubscriptionManager;
import com.artemis.ComponentManager;
import com.artemis.Entity;
import com.artemis.EntityManager;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.utils.Bag;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import com.artemis.utils.IntDeque;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdSet;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes over id allocation from Artemis and watches its batch processing.
 *
 * <p>Artemis has no public way to create a given id, to see an allocation as it happens or to purge without running
 * systems. So some of its private collections are swapped for subclasses that report to an {@link Observer}. That
 * leaves the game's invocation strategy alone, and works with any.
 */
public final class ArtemisHooks {
    /** What Artemis is doing. */
    public interface Observer {
        /** Chooses the id of the entity that is being created. */
        int allocate();

        /** Whether the entity has components only while its room has physics. */
        boolean isLight(int entity);

        /** Whether anybody but Offstage listens to the subscription that is told of every deletion. */
        boolean isEveryDeletionHeard();

        /** The entity may be about to gain or lose a component, or to be given another instance of one. */
        void beforeRecomposing(int entity);

        /** The entity is about to be deleted. Returns false to prevent that. */
        boolean beforeDeleting(int entity);

        /** The entity has just been deleted, and waits for the purge. */
        void deleted(int entity);

        /** These entities are about to be purged. */
        void purging(IntBag entities);

        /** The entity is gone, and its id may be used again. */
        void freed(int entity);

        /** The same for light entities that never had a component, and have been disowned already. */
        void freedBare(IntBag entities);

        /** {@code EntityManager.reset()} has found the world empty, and promises that ids start over. */
        void reset();

        /** The entity gained or lost components since the last flush. */
        void recomposed(int entity);

        /** Subscriptions have heard of every entity that was {@link #recomposed} so far. This may change components. */
        void betweenRounds();

        /** The last system of {@code World.process()} has run; deleted entities are about to be purged. */
        void processed();
    }

    private final World world;
    private final Constructor<Entity> newEntity = Privates.constructor(Entity.class, World.class, int.class);
    private final Observer observer;
    private final EntityManager entityManager;
    private final Bag<@Nullable Entity> entities;
    private final BitVector recycled = new Recycled();
    /** Deleted entities that may have been given a component since. Artemis would leave it to the id's next owner. */
    private final IdSet editedWhenDead = new IdSet();

    /** Ids that have a handle. Asking this is kinder to the cache than looking. */
    private final IdSet handled = new IdSet();

    private final SparseBits doomed = new Doomed();
    private final SparseBits changed = new Changed();
    private final SparseBits deleted = new Deleted();
    private final IntConsumer tellOfBirth = this::tellOfBirth;
    private final IntConsumer tellOfDeath = this::tellOfDeath;

    private final IntBag purged = new IntBag();
    private final CatchAlls catchAlls;
    private final BareEntities bare;

    /** The editors that Artemis has handed out since the last flush. */
    private final Bag<?> editors;

    private final Runnable grow;
    private final Runnable flush;
    private final Runnable[] purgeSteps;
    private int subscriptionsSeen;

    /** The entity whose deletion, which is under way, has been prevented. Otherwise -1. */
    private int spared = -1;

    /** Call before the world has any entity. */
    public ArtemisHooks(World world, IdAllocator ids, Observer observer) {
        this.world = world;
        this.observer = observer;
        entityManager = world.getEntityManager();
        entities = Privates.get(EntityManager.class, "entities", entityManager);
        if (!entities.isEmpty()) {
            throw new OffstageException("An entity was created before Offstage started. Create entities in a"
                    + " system's initialize() or later, not in setWorld().");
        }
        catchAlls = new CatchAlls(observer::isLight);
        bare = new BareEntities(world.getAspectSubscriptionManager().get(Aspect.all()), ids);

        Object batch = Privates.get(World.class, "batchProcessor", world);
        editors = Privates.get(batch.getClass(), "edited", batch);
        grow = Privates.call(entityManager, "growEntityStores");
        flush = Privates.call(batch, "update");
        purgeSteps = new Runnable[] {
            Privates.call(world.getComponentManager(), "clean", purged),
            Privates.call(entityManager, "clean", purged),
            Privates.call(batch, "purgeComponents")
        };
        Privates.set(Privates.field(EntityManager.class, "limbo"), entityManager, new Limbo());
        entityManager.registerEntityStore(recycled);
        Privates.set(Privates.field(EntityManager.class, "recycled"), entityManager, recycled);
        replace(batch, "pendingPurge", doomed);
        replace(batch, "changed", changed);
        replace(batch, "deleted", deleted);
        AspectSubscriptionManager manager = world.getAspectSubscriptionManager();
        for (int i = 0; i < manager.getSubscriptions().size(); i++) {
            adopt(manager.getSubscriptions().get(i));
        }
        Privates.set(
                Privates.field(AspectSubscriptionManager.class, "subscriptionMap"),
                manager,
                new ByAspect(Privates.get(AspectSubscriptionManager.class, "subscriptionMap", manager)));
    }

    private static void replace(Object owner, String name, BitVector bits) {
        Privates.set(Privates.field(owner.getClass(), name), owner, bits);
    }

    /** Takes over the bit sets of a subscription, before Artemis has filled it. The first is that of all entities. */
    private void adopt(EntitySubscription subscription) {
        SparseBits removals = new SparseBits();
        boolean ofAll = subscriptionsSeen++ == 0;
        replace(subscription, "removedIds", removals);
        replace(
                subscription,
                "insertedIds",
                ofAll ? new SparseBits() : catchAlls.insertionsFor(subscription, removals));
    }

    /** The handle for an id. One that was never used gets it now, and counts as deleted. */
    public Entity handle(int entity) {
        growTo(entity);
        if (entities.get(entity) == null) {
            entities.set(entity, Privates.construct(newEntity, world, entity));
            recycled.unsafeSet(entity);
        }
        handled.add(entity);
        return requireNonNull(entities.get(entity));
    }

    /**
     * Brings a light entity to life under an id that the caller has chosen.
     *
     * @param limit the end of the run of ids that the next ones will get. Making their handles all at once keeps that code
     *     too rare for the JIT to inline into every launch.
     */
    public void activate(int entity, int limit) {
        if (!handled.contains(entity)) {
            IntStream.range(entity, limit).filter(id -> !handled.contains(id)).forEach(this::handle);
        }
        bare.create(entity);
    }

    /** Has the next flush look at a living entity as if its components had changed. */
    public void recheck(int entity) {
        if (!isDoomed(entity)) {
            changed.unsafeSet(entity);
        }
    }

    /** Has Artemis see to a bare entity like any other from now on. */
    private void handOver(int entity) {
        if (bare.contains(entity)) {
            recycled.unsafeClear(entity);
            if (bare.handOver(entity)) {
                doomed.add(entity);
            }
        }
    }

    private void tellOfBirth(int entity) {
        handOver(entity);
        recheck(entity);
    }

    private void tellOfDeath(int entity) {
        handOver(entity);
        deleted.unsafeSet(entity);
    }

    private void free(int entity) {
        if (editedWhenDead.remove(entity)) {
            Mappers.dropAll(world, entity);
        }
        observer.freed(entity);
    }

    private void growTo(int entity) {
        while (entity >= entities.getCapacity()) {
            grow.run();
        }
    }

    /** Whether the entity has been deleted but not yet purged. */
    public boolean isDoomed(int entity) {
        return doomed.get(entity) || bare.isDeleted(entity);
    }

    /** As {@link #isDoomed}, for an entity that owns its id, as a deleted bare one does not. */
    public boolean isOwnerDoomed(int entity) {
        return doomed.get(entity);
    }

    public boolean anyDoomed() {
        return !doomed.isEmpty() || bare.anyDeleted();
    }

    /** The doomed entities, in a bag that the next call or purge reuses. */
    public IntBag doomed() {
        bare.addDeletedTo(doomed.list(purged, 1));
        return purged;
    }

    /** Does the part of a flush that Artemis is not needed for, and returns whether it has anything left to do. */
    public boolean beginFlush() {
        return !changed.isEmpty() || !deleted.isEmpty() || !editors.isEmpty();
    }

    /** Brings subscriptions up to date, which runs the game's callbacks. Frees no id. */
    public void flush() {
        if (beginFlush()) {
            flush.run();
        }
    }

    /** Frees the doomed entities, as the end of {@code World.process()} does. Flush first. */
    public void purge() {
        if (!beginPurge(purged).isEmpty()) {
            doomed.clear();
            for (Runnable step : purgeSteps) {
                step.run();
            }
        }
    }

    /** Frees the bare entities that have been deleted, and lists the others for Artemis. */
    private IntBag beginPurge(IntBag out) {
        if (bare.anyDeleted()) {
            observer.purging(bare.purge(out));
            observer.freedBare(out);
        }
        out.setSize(0);
        if (!doomed.isEmpty()) {
            observer.purging(doomed.list(out, 1));
        }
        return out;
    }

    /** Artemis asks its free-id queue {@code isEmpty} exactly once per entity. This one never is, so Artemis pops it. */
    private final class Limbo extends IntDeque {
        private int chosen;

        @Override
        public boolean isEmpty() {
            chosen = observer.allocate();
            if (!handled.contains(chosen)) {
                handle(chosen);
            }
            return false;
        }

        /** {@code EntityManager.reset()} calls this, and drops every handle. */
        @Override
        public void clear() {
            handled.clear();
            observer.reset();
        }

        @Override
        public int popFirst() {
            return chosen;
        }

        @Override
        public void add(int entity) {
            handOver(entity); // The game may have deleted a free id, which a light entity has taken since.
            free(entity);
        }
    }

    /** Artemis looks an entity up among the free ids before any change to its components. */
    private final class Recycled extends BitVector {
        @Override
        public boolean unsafeGet(int entity) {
            if (bare.isDeleted(entity)) {
                handOver(entity);
            }
            boolean free = super.unsafeGet(entity) && !bare.contains(entity);
            if (doomed.get(entity)) {
                editedWhenDead.add(entity);
            } else if (!free) {
                observer.beforeRecomposing(entity);
            }
            return free;
        }
    }

    /** Artemis lists these bits once per {@code World.process()}, after the invocation strategy returns. */
    private final class Doomed extends SparseBits {
        @Override
        public IntBag toIntBag(IntBag out) {
            observer.processed();
            return beginPurge(out);
        }

        @Override
        public void unsafeSet(int entity) {
            if (entity != spared && (bare.contains(entity) ? bare.delete(entity) : add(entity))) {
                observer.deleted(entity);
            }
        }

        @Override
        public boolean unsafeGet(int entity) {
            return isDoomed(entity);
        }
    }

    /** Artemis tells subscriptions of these entities on the next flush. A deletion comes here first, and then to {@link Doomed}. */
    private final class Deleted extends SparseBits {
        @Override
        public void unsafeSet(int entity) {
            spared = observer.beforeDeleting(entity) ? -1 : entity;
            if (entity != spared && !bare.contains(entity)) {
                super.unsafeSet(entity);
            }
        }
    }

    /** Artemis lists these bits on every flush, as pairs of entity and composition. */
    private final class Changed extends SparseBits {
        @Override
        public void unsafeSet(int entity) {
            handOver(entity);
            super.unsafeSet(entity);
        }

        /** Artemis asks this before each round of a flush, and after the last. */
        @Override
        public boolean isEmpty() {
            observer.betweenRounds();
            if (bare.hasNews() && observer.isEveryDeletionHeard()) {
                bare.flushThrough(tellOfBirth, tellOfDeath);
            } else if (bare.hasNews()) {
                bare.flushQuietly();
            }
            return super.isEmpty();
        }

        @Override
        public IntBag toIntBagIdCid(ComponentManager components, IntBag out) {
            int[] pairs = list(out, 2).getData();
            for (int i = 0, size = out.size(); i < size; i += 2) {
                pairs[i + 1] = components.getIdentity(pairs[i]);
                observer.recomposed(pairs[i]);
                catchAlls.evictIfLight(pairs[i]);
            }
            return out;
        }
    }

    /** Artemis files a new subscription here before it lets the entities in that match it already. */
    @SuppressWarnings("serial")
    private final class ByAspect extends HashMap<Aspect.Builder, EntitySubscription> {
        ByAspect(Map<Aspect.Builder, EntitySubscription> known) {
            super(known);
        }

        @Override
        public @Nullable EntitySubscription put(Aspect.Builder aspect, EntitySubscription subscription) {
            adopt(subscription);
            return super.put(aspect, subscription);
        }
    }
}
