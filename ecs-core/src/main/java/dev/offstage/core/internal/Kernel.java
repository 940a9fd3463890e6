package dev.offstage.core.internal;

import com.artemis.BaseSystem;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.ArtemisHooks;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What core's API and the other Offstage modules share in one world. A system only so that they can find it. */
@SkipWire
public final class Kernel extends BaseSystem {
    /** The entities that a restore touched, each array in ascending order. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Outcome(int[] created, int[] deleted, int[] changed, boolean simulation) {}

    private final IdAllocator allocator = new IdAllocator();
    private final DirtySet recomposed = new DirtySet();
    private final IdBlock outside;
    private final boolean checkMarks;
    private final boolean plainReflection;
    private final OutsideChildren dependants = new OutsideChildren(allocator);
    private final List<Runnable> afterTick = new ArrayList<>();
    private final List<Runnable> beforeRestore = new ArrayList<>();
    private final List<Consumer<Outcome>> afterRestore = new ArrayList<>();
    private IntConsumer onFree = entity -> {};
    private ArtemisHooks hooks;
    private Model model;
    private boolean ticking;
    private @Nullable Thread tickThread;
    private boolean settling;
    private boolean restoring;
    private boolean resimulating;
    private long disturbances;
    private double seconds;

    public Kernel(int outsideEntities, boolean checkMarks, boolean plainReflection) {
        this.checkMarks = checkMarks;
        this.plainReflection = plainReflection;
        outside = allocator.reserve(
                outsideEntities,
                "All " + outsideEntities + " ids for entities outside the simulation are in use. Delete some, or"
                        + " raise Core.builder().outsideEntities(...).");
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        hooks = new ArtemisHooks(world, new Observer());
        model = new Model(world, allocator, plainReflection);
    }

    @Override
    protected void initialize() {
        ArtemisState.track(world, allocator, model);
    }

    @Override
    protected boolean checkProcessing() {
        return false;
    }

    @Override
    protected void processSystem() {}

    public World world() {
        return world;
    }

    public IdAllocator allocator() {
        return allocator;
    }

    public Model model() {
        return model;
    }

    /** Entities that gained or lost a component. */
    public DirtySet recomposed() {
        return recomposed;
    }

    public boolean checksMarks() {
        return checkMarks;
    }

    public boolean isAlive(int entity) {
        return allocator.isOwned(entity) && !hooks.isDoomed(entity);
    }

    /** The handle for an id, which need not be in use. */
    public Entity handle(int entity) {
        return hooks.handle(entity);
    }

    public int createOutside() {
        return allocator.create(world, outside);
    }

    public int createOutside(int parent) {
        if (!isAlive(parent)) {
            throw new OffstageException("Entity " + parent + " is not alive, so it cannot be a parent.");
        }
        int child = createOutside();
        dependants.add(parent, child);
        return child;
    }

    public void onFree(IntConsumer action) {
        onFree = action;
    }

    public void afterTick(Runnable action) {
        afterTick.add(action);
    }

    public boolean isTicking() {
        return ticking;
    }

    public void beginTick() {
        if (restoring) {
            throw new OffstageException("world.process() was called during a restore. Call it after the restore.");
        }
        ticking = true;
        tickThread = Thread.currentThread();
        disturbances++;
        seconds += Float.isFinite(world.delta) ? Math.max(0, world.delta) : 0;
        hooks.adoptSubscriptions();
        if (hooks.anyDoomed()) {
            settle();
        }
        allocator.releaseParked();
    }

    /** The sum of the deltas of all ticks ever run. It does not rewind. */
    public double seconds() {
        return seconds;
    }

    /** Notes that logical state may have been written. */
    public void disturb() {
        disturbances++;
    }

    /** Changes with every tick and edit. */
    public long disturbances() {
        return disturbances;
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

    /** Brings subscriptions up to date. */
    public void flush() {
        do {
            hooks.flush();
        } while (dependants.deleteOrphans(world, hooks));
    }

    /** Refuses an action that needs the world at rest. */
    public void requireBetweenTicks(String action) {
        if (ticking && hasTickThrown()) {
            ticking = false;
        }
        if (ticking || restoring) {
            throw new OffstageException("Cannot " + action + " during a " + (ticking ? "tick" : "restore")
                    + ". Do it from the game loop, before or after world.process().");
        }
    }

    /** Artemis gives no notice of an exception that leaves {@code World.process()}, so only the stack can tell. */
    private boolean hasTickThrown() {
        return Thread.currentThread().equals(tickThread)
                && StackWalker.getInstance()
                        .walk(frames ->
                                frames.noneMatch(frame -> frame.getMethodName().equals("process")
                                        && frame.getClassName().equals(World.class.getName())));
    }

    public boolean isRestoring() {
        return restoring;
    }

    public boolean isResimulating() {
        return resimulating;
    }

    public void setResimulating(boolean resimulating) {
        this.resimulating = resimulating;
    }

    public void addRestoreListener(Runnable before, Consumer<Outcome> after) {
        beforeRestore.add(before);
        afterRestore.add(after);
    }

    /** Runs a restore between its notices. */
    public void restore(Supplier<Outcome> writing) {
        restoring = true;
        try {
            beforeRestore.forEach(Runnable::run);
            Outcome outcome = writing.get();
            afterRestore.forEach(listener -> listener.accept(outcome));
            model.rebuildDerived();
            settle();
        } finally {
            restoring = false;
        }
    }

    private final class Observer implements ArtemisHooks.Observer {
        @Override
        public int allocate() {
            return allocator.allocate();
        }

        @Override
        public int freeAfter(int entity) {
            return entity < 0 ? allocator.main().queue().head : IdAllocator.nextFree(allocator.slot(entity));
        }

        @Override
        public void freed(int entity) {
            onFree.accept(entity);
            dependants.forget(entity);
            allocator.free(entity, settling);
        }

        @Override
        public void recomposed(int entity) {
            recomposed.mark(entity);
        }

        @Override
        public void processed() {
            if (ticking) {
                ticking = false;
                for (int i = 0; i < afterTick.size(); i++) {
                    afterTick.get(i).run();
                }
            }
            flush();
        }
    }
}
