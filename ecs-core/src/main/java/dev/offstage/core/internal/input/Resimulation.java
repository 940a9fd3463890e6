package dev.offstage.core.internal.input;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.ComponentType;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.HidingSubscription;
import dev.offstage.core.internal.artemis.Mappers;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.OutsideValues.Value;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.core.internal.world.Isolation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one scope in which ticks run that are not live: those of a look-ahead, a query, a sync test, a run from a keyframe
 * and a rollback. Scopes nest, and each cleans up whatever is thrown.
 *
 * <p>In any scope the world says that it is resimulating, presenters do not run, and entities outside the simulation
 * rest. Afterwards {@code world.delta} is as it was. A scope that is discarded also takes back logical state and input,
 * and gives each entity the component instances, derived components and children that it had.
 */
public final class Resimulation {
    /** Keeps something of its own out of each scope, such as an event log. */
    public interface Participant {
        /** Is called before anything else of the scope. Returns the action that is run after all else. */
        Runnable begin(boolean discarded);
    }

    /** Derived state that can be taken down and built again at any time, as facets can. */
    public interface Rebuildable {
        void takeDown();

        void build();
    }

    private enum Mode {
        KEPT,
        DISCARDED,
        DISCARDED_IN_FULL,
        DISCARDED_BEFORE_MOVE
    }

    private final Entities entities;
    private final World world;
    private final Activity activity;
    private final StateEngine engine;
    private final InputLog input;
    private final IdleTicks idle;
    private final OutsideValues outsideValues;
    private final List<Participant> participants = new ArrayList<>();
    private final List<Supplier<Runnable>> derivedStates = new ArrayList<>();
    private final List<Rebuildable> rebuildables = new ArrayList<>();

    public Resimulation(Entities entities, Activity activity, StateEngine engine, InputLog input, IdleTicks idle) {
        this.entities = entities;
        this.activity = activity;
        this.engine = engine;
        this.input = input;
        this.idle = idle;
        world = entities.world();
        outsideValues = new OutsideValues(world);
    }

    public void join(Participant participant) {
        participants.add(participant);
    }

    /**
     * Keeps some derived state out of each scope that the world is going to come back from.
     *
     * @param setAside is called once the way back is known, and returns the action that is run when the world is back
     */
    public void addDerivedState(Supplier<Runnable> setAside) {
        derivedStates.add(setAside);
    }

    /** Has {@link #discardInFull} build this for its ticks. */
    public void addRebuildable(Rebuildable state) {
        rebuildables.add(state);
    }

    /** Runs a job that may restore, edit and tick the world, and takes all of that back. Call it between ticks. */
    public <T extends @Nullable Object> T discard(Supplier<T> job) {
        return run(Mode.DISCARDED, job);
    }

    /** As {@link #discard}, but the ticks have facets as live ones do, so that they can be timed. The live facets are released before, and attached again afterwards. */
    public <T extends @Nullable Object> T discardInFull(Supplier<T> job) {
        return run(Mode.DISCARDED_IN_FULL, job);
    }

    /**
     * As {@link #discard}, for a caller that restores the world next. If an exception has left the world torn or
     * unreadable there is nothing to come back to, and it stays where the job leaves it. Like a record, it trusts change marks.
     */
    public void discardBeforeMove(Runnable job) {
        run(Mode.DISCARDED_BEFORE_MOVE, job);
    }

    /** Runs ticks whose logical state, input and events stay, as those of a rollback do. */
    public void keep(Runnable job) {
        run(Mode.KEPT, job);
    }

    private void run(Mode mode, Runnable job) {
        run(mode, () -> {
            job.run();
            return true;
        });
    }

    private <T extends @Nullable Object> T run(Mode mode, Supplier<T> job) {
        activity.partial().requireWhole();
        Scope scope = new Scope();
        List<T> result = new ArrayList<>(1);
        scope.failures.run(() -> {
            scope.open(mode);
            result.add(job.get());
        });
        scope.close();
        return result.get(0);
    }

    /** One resimulation. Each step of opening it adds the action that undoes the step; closing runs those in reverse. */
    private final class Scope {
        final Failures failures = new Failures();
        private final Deque<Runnable> closing = new ArrayDeque<>();

        void open(Mode mode) {
            boolean discarded = mode != Mode.KEPT;
            participants.forEach(participant -> closing.push(participant.begin(discarded)));
            List<Rebuildable> rebuilt = mode == Mode.DISCARDED_IN_FULL ? rebuildables : List.of();
            for (Rebuildable state : rebuilt) {
                closing.push(state::build);
                state.takeDown();
            }
            entities.settle();
            FrozenImage start = discarded ? copyWorld(mode) : null;
            raiseFlag();
            if (discarded) {
                boolean thrown = activity.hasLastTickThrown();
                closing.push(() -> activity.setLastTickThrown(thrown));
                closing.push(input.setAside()::close);
            }
            restPresenters();
            restStreams();
            Isolation isolation = entities.isolate(start != null);
            closing.push(entities::endIsolation);
            if (start != null) {
                prepareWayBack(
                        mode == Mode.DISCARDED_BEFORE_MOVE
                                ? () -> engine.restoreKeyframe(start)
                                : () -> engine.restore(start),
                        isolation);
            }
            restOutsideEntities(isolation, discarded);
            for (Rebuildable state : rebuilt) {
                closing.push(state::takeDown);
                state.build();
            }
            closing.push(activity.thrownTickCatcher());
        }

        void close() {
            while (!closing.isEmpty()) {
                failures.run(closing.pop());
            }
            failures.throwFirst();
        }

        private @Nullable FrozenImage copyWorld(Mode mode) {
            if (mode != Mode.DISCARDED_BEFORE_MOVE) {
                return engine.freeze();
            } else if (engine.isTorn(entities.allocator().main())) {
                return null;
            }
            try {
                return engine.keyframe();
            } catch (OffstageException unreadable) {
                return null;
            }
        }

        private void raiseFlag() {
            boolean wasResimulating = activity.isResimulating();
            float delta = world.delta;
            activity.setResimulating(true);
            closing.push(() -> {
                activity.setResimulating(wasResimulating);
                world.setDelta(delta);
            });
        }

        private void restPresenters() {
            for (BaseSystem presenter : idle.presenters()) {
                if (presenter.isEnabled()) {
                    presenter.setEnabled(false);
                    closing.push(() -> presenter.setEnabled(true));
                }
            }
        }

        /** A time stream's state can be copied, so all that is done to it is undone. */
        private void restStreams() {
            for (IdBlock stream : entities.streams()) {
                Image before = engine.capture(stream);
                closing.push(() -> engine.undo(before));
            }
        }

        private void prepareWayBack(Runnable restoreStart, Isolation isolation) {
            for (ComponentType type : world.getComponentManager().getComponentTypes()) {
                if (type.isPooled) {
                    boolean derived = engine.model().component(type.getType()) == null;
                    closing.push(Mappers.suspendPool(world.getMapper(type.getType()), !derived));
                }
            }
            Deque<Runnable> resuming = new ArrayDeque<>();
            closing.push(() -> resuming.forEach(failures::run));
            closing.push(() -> comeBack(restoreStart, isolation));
            derivedStates.forEach(state -> resuming.push(state.get()));
        }

        /** If a callback stops the restore, it gets one more try, which builds derived state again. */
        private void comeBack(Runnable restoreStart, Isolation isolation) {
            Runnable restore = () -> entities.returning(isolation.originals(), restoreStart);
            try {
                restore.run();
            } catch (Throwable failure) {
                failures.add(failure);
                restore.run();
            }
        }

        private void restOutsideEntities(Isolation isolation, boolean discarded) {
            List<Value> values = outsideValues.read(isolation.resting());
            closing.push(() -> {
                isolation.putBackResting();
                putBack(values.stream().filter(Value::isChanged).collect(toList()), discarded);
            });
            closing.push(HidingSubscription.hide(world, isolation.resting()));
        }

        /** An outside entity may hold a vector of the simulation's, as a camera holds the position that it follows. */
        private void putBack(List<Value> changed, boolean discarded) {
            FrozenImage result = discarded || changed.isEmpty() || !failures.isEmpty() ? null : engine.freeze();
            changed.forEach(Value::putBack);
            if (result != null) {
                engine.undo(engine.imageOf(result));
            }
        }
    }
}
