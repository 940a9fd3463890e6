package dev.offstage.core.internal.world;

import static java.util.Objects.requireNonNull;

import com.artemis.Entity;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.ArtemisHooks;
import dev.offstage.core.internal.artemis.Subscriptions;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which entities of a world are alive. It joins the id allocator to Artemis, and flushes and purges between ticks. */
public final class Entities {
    private final World world;
    private final Activity activity;
    private final IdAllocator allocator = new IdAllocator();
    private final OutsideChildren children = new OutsideChildren(allocator);
    private final Observer observer = new Observer();
    private final IdBlock outside;
    private final ArtemisHooks hooks;
    private final Subscriptions subscriptions;
    private Consumer<IntBag> onFree = entities -> {};
    private IntConsumer onDelete = entity -> {};
    private IntConsumer onRecomposed = entity -> {};
    private IntPredicate isLight = entity -> false;
    private @Nullable Isolation isolation;
    private @Nullable OriginalComponents returning;
    private boolean flushing;
    private boolean settling;
    /** The count of interruptions when subscriptions were last known to be whole. */
    private long flushedAt;

    public Entities(World world, Activity activity, int outsideEntities) {
        this.world = world;
        this.activity = activity;
        outside = allocator.reserve(
                outsideEntities,
                "All " + outsideEntities + " ids for entities outside the simulation are in use. Delete some, or"
                        + " raise Core.builder().outsideEntities(...).");
        hooks = new ArtemisHooks(world, allocator, observer);
        subscriptions = new Subscriptions(world);
    }

    public World world() {
        return world;
    }

    public Subscriptions subscriptions() {
        return subscriptions;
    }

    public PartialWorld partial() {
        return activity.partial();
    }

    public IdAllocator allocator() {
        return allocator;
    }

    public boolean isAlive(int entity) {
        return allocator.isOwned(entity) && !hooks.isOwnerDoomed(entity);
    }

    /** The living entities of a block, in ascending order. */
    public int[] living(IdBlock block) {
        return IntStream.range(block.first(), Math.min(block.limit(), allocator.end()))
                .filter(this::isAlive)
                .toArray();
    }

    /** The handle for an id, which need not be in use. */
    public Entity handle(int entity) {
        return hooks.handle(entity);
    }

    public int createOutside() {
        if (activity.isRestoring() && !flushing && outside.isFull()) {
            settle(); // what the restore has deleted would otherwise keep its ids until the restore is over
        }
        int entity = allocator.create(world, outside);
        if (isolation != null) {
            isolation.createdOutside(entity, isInCallback());
        }
        return entity;
    }

    public int createOutside(int parent) {
        if (!isAlive(parent)) {
            throw new OffstageException("Entity " + parent + " is not alive, so it cannot be a parent.");
        }
        int child = createOutside();
        children.add(parent, child);
        return child;
    }

    /** The blocks of the time streams. */
    public List<IdBlock> streams() {
        return allocator.reserved().subList(1, allocator.reserved().size());
    }

    /** Begins to shield the settled world from a resimulation. Follow it with {@link #endIsolation}. */
    public Isolation isolate(boolean discarded) {
        isolation = new Isolation(this, children, isolation, discarded);
        return isolation;
    }

    public void endIsolation() {
        Isolation ended = requireNonNull(isolation);
        isolation = ended.outer();
        activity.setInHook(true);
        try {
            ended.finish();
        } finally {
            activity.setInHook(false);
        }
        settle();
    }

    /** Runs the restore that ends a discarded resimulation, which is to give these components back. */
    public void returning(OriginalComponents originals, Runnable restore) {
        returning = originals;
        try {
            restore.run();
        } finally {
            returning = null;
        }
    }

    /** What the restore that is beginning has to give back, if anything. */
    public @Nullable OriginalComponents takeOriginals() {
        OriginalComponents originals = returning;
        returning = null;
        return originals;
    }

    /** Says that an entity's components are about to change. Changes that go through Artemis need not. */
    public void beforeRecomposing(int entity) {
        if (isolation != null) {
            isolation.beforeRecomposing(entity);
        }
    }

    void recheck(int entity) {
        hooks.recheck(entity);
    }

    private boolean isInCallback() {
        return flushing || activity.isInHook() || subscriptions.isCalling();
    }

    /** Creates an entity with an id of the ring. It has no components, and Artemis has nothing to do for it. */
    public int createLight() {
        int entity = allocator.allocateInRing();
        hooks.activate(entity, allocator.main().queue().ringLimit);
        return entity;
    }

    /** Tells subscriptions that an entity has become light, or has ceased to be, with no change to its components. */
    public void lightnessChanged(int entity) {
        hooks.recheck(entity);
    }

    /** Sets what is done within a flush for each entity that gained or lost components, once subscriptions know. */
    public void onRecomposed(IntConsumer action) {
        onRecomposed = action;
    }

    /** Sets the test for light entities, which subscriptions that only exclude components leave out. */
    public void defineLight(IntPredicate test) {
        isLight = test;
    }

    /** Sets what is done from within {@code World.delete}, once for each entity. It may delete others. */
    public void onDelete(IntConsumer action) {
        onDelete = action;
    }

    /** Sets what is done with the ids that are about to be freed. */
    public void onFree(Consumer<IntBag> action) {
        onFree = action;
    }

    /** Purges what was deleted between ticks, and lets the ids that were freed there be used again. */
    public void beginTick() {
        subscriptions.adopt();
        if (!isSettled()) {
            settle();
        }
        allocator.releaseParked();
    }

    /** Whether the next tick has no purge and no broken flush to catch up on. */
    public boolean isSettled() {
        return !hooks.anyDoomed() && !isFlushInDoubt();
    }

    /** Flushes, and purges deleted entities, without running a system. */
    public void settle() {
        flush();
        settling = true;
        try {
            hooks.purge();
        } finally {
            settling = false;
        }
    }

    /** Does what {@code World.process()} does, given what runs the systems. Artemis is entered only if it has work. */
    public void process(Runnable systems) {
        activity.setProcessing(true);
        try {
            systems.run();
            observer.processed();
            hooks.purge();
        } finally {
            activity.setProcessing(false);
        }
    }

    /** Does the part of a flush between two systems that Artemis is not needed for, and returns whether it has more. */
    public boolean beginFlush() {
        return hooks.beginFlush();
    }

    /** Brings subscriptions up to date, which runs the game's callbacks. */
    public void flush() {
        boolean finished = false;
        flushing = true;
        try {
            subscriptions.adopt();
            if (isFlushInDoubt()) {
                if (flushedAt == activity.interruptions()) {
                    activity.interrupt(); // Artemis flushes once before the tick begins, and nobody saw that fail
                }
                subscriptions.finishFlush(this::isAlive, allocator.end());
                flushedAt = activity.interruptions();
            }
            do {
                hooks.flush();
            } while (children.deleteOrphans(world, hooks));
            finished = true;
        } finally {
            flushing = false;
            activity.interruptUnless(finished);
        }
    }

    private boolean isFlushInDoubt() {
        return flushedAt != activity.interruptions() || subscriptions.wasCutShort();
    }

    private final class Observer implements ArtemisHooks.Observer {
        private final IntArrayList lastRound = new IntArrayList();
        private final Runnable flush = Entities.this::flush;
        private int reported;

        @Override
        public int allocate() {
            return allocator.allocate();
        }

        @Override
        public boolean isLight(int entity) {
            return isLight.test(entity);
        }

        @Override
        public boolean isEveryDeletionHeard() {
            return subscriptions.isEveryDeletionHeard();
        }

        @Override
        public void beforeRecomposing(int entity) {
            partial().require(entity);
            Entities.this.beforeRecomposing(entity);
        }

        @Override
        public boolean beforeDeleting(int entity) {
            partial().require(entity);
            return isolation == null || isolation.beforeDeleting(entity, isInCallback());
        }

        @Override
        public void deleted(int entity) {
            onDelete.accept(entity);
        }

        @Override
        public void purging(IntBag entities) {
            onFree.accept(entities);
        }

        @Override
        public void freed(int entity) {
            children.forget(entity);
            allocator.free(entity, settling);
        }

        @Override
        public void freedBare(IntBag entities) {
            int[] ids = entities.getData();
            for (int i = 0, size = entities.size(); i < size; i++) {
                allocator.release(ids[i], settling);
            }
        }

        @Override
        public void reset() {
            allocator.startOver();
        }

        @Override
        public void recomposed(int entity) {
            lastRound.add(entity);
        }

        @Override
        public void betweenRounds() {
            while (reported < lastRound.size()) {
                onRecomposed.accept(lastRound.getInt(reported++));
            }
            lastRound.clear();
            reported = 0;
        }

        @Override
        public void processed() {
            if (!activity.isTicking()) {
                flush();
                return;
            }
            Failures failures = activity.endTick(flush);
            if (failures != null) {
                failures.run(hooks::purge); // the exception keeps Artemis from doing so
                failures.throwFirst();
            }
            Runnable last = activity.takeLastAction();
            if (last != null) {
                hooks.purge(); // all that Artemis had left to do, so the action finds the world as the game loop would
                last.run();
            }
        }
    }
}
