package dev.offstage.core;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.core.internal.image.Digest;
import dev.offstage.core.internal.image.RestoreListeners.Author;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.tick.Alarms;
import dev.offstage.core.internal.tick.Gauges;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.tick.Passive;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.state.Marked;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/**
 * Core's system. One run of it is one tick: it advances the clock and runs the {@link Phase phases}, ahead of the
 * game's systems whatever their priority. Inject it like any system. As with the world itself, use it from one thread at a time.
 */
@SkipWire
@Passive
public final class Simulation extends BaseSystem {
    private static final Phase[] PHASES = Phase.values();

    private final Kernel kernel;
    private final Consumer<StateModel> description;
    private final Clock clock = new Clock();
    private final Dice dice = new Dice(clock);

    /** For each of the phases. */
    private final Runnable[][] steps = new Runnable[PHASES.length][0];

    private final EditQueue edits = new EditQueue(clock);
    private final Activity activity;
    private Entities entities;
    private Model model;
    private Digest digest;
    private Alarms alarms;
    private Gauges gauges;
    private StateModel state;
    private Input input;
    private IdleTicks idle;

    Simulation(Kernel kernel, long seed, Consumer<StateModel> description) {
        this.kernel = kernel;
        this.description = description;
        clock.seed = seed;
        activity = kernel.activity();
    }

    @Override
    protected void setWorld(World world) {
        super.setWorld(world);
        SystemList.moveFirst(world, kernel, this);
        entities = kernel.entities();
        idle = kernel.idleTicks();
        model = kernel.engine().model();
        digest = new Digest(entities, model);
        alarms = new Alarms(entities, model, kernel.readAhead(), kernel.trace());
        gauges = new Gauges(entities, model, this::tick, kernel.trace());
        state = new StateModel(model);
        input = new Input(kernel.input());
        kernel.input().connect(this::tick, command -> ((Edit) command).apply(world));
        addStep(Phase.EDITS, () -> {
            edits.apply(world, kernel.trace());
            kernel.input().applyCommands();
        });
        addStep(Phase.ALARMS, () -> {
            alarms.ring(clock.tick);
            gauges.read(clock.tick);
        });
        idle.addStep(() -> edits.isEmpty() ? Math.min(alarms.nextDue(), gauges.nextDue()) : 0);
        idle.afterJump(tick -> {
            alarms.jumped(tick);
            gauges.jumped(tick);
        });
        entities.onFree(freed -> {
            alarms.forget(freed);
            gauges.forget(freed);
        });
        kernel.engine().listeners().add(Author.CORE, () -> {}, restore -> {
            alarms.restored(clock.tick, restore.rebuild());
            gauges.restored(clock.tick, restore.rebuild());
        });
    }

    @Override
    protected void initialize() {
        model.tracking().trackOwn("offstage.clock", TrackedTable.Role.CLOCK, clock, edits::updateClock);
        activity.afterTick(model.tracking().undeclared()::afterTick);
        description.accept(state);
    }

    @Override
    protected void processSystem() {
        activity.partial().requireWhole();
        model.tracking().undeclared().beforeTick();
        long skipped = idle.beginTick();
        kernel.input().beginTick(skipped);
        kernel.totals().addTicks(skipped + 1, world.delta);
        entities.beginTick();
        kernel.trace().begin(Writer.TIME, "time passing");
        if (skipped > 0) {
            clock.tick += skipped;
            idle.jumped(clock.tick);
        }
        clock.tick++;
        for (int phase = 0; phase < steps.length; phase++) {
            for (int i = 0; i < steps[phase].length; i++) {
                kernel.trace().begin(Writer.STEP, PHASES[phase]);
                steps[phase][i].run();
            }
        }
        kernel.trace().begin(Writer.SYSTEM, this); // What follows is the systems'.
    }

    /** The tick that is running, or the last one that ran. It is 0 in a new world. */
    public long tick() {
        return clock.tick;
    }

    /** Whether a tick is under way: from the start of this system to the end of {@code World.process()}. */
    public boolean isTicking() {
        return activity.isTicking();
    }

    /** Whether a rewind or a load is writing the world. Callbacks can ask, to skip their side effects. */
    public boolean isRestoring() {
        return activity.isRestoring();
    }

    /**
     * Whether this tick is not live: it is resimulated for a rollback, a seek or a sync test, or is part of a look-ahead.
     * Skip sounds if so.
     */
    public boolean isResimulating() {
        return activity.isResimulating();
    }

    /** Whether the id belongs to an entity that has not been deleted. Safe for any {@code int}. */
    public boolean isAlive(int entity) {
        activity.partial().require(entity);
        return entities.isAlive(entity);
    }

    /**
     * The entity's stable id: positive, and in the order of creation. A deletion does not free it, but a rewind or a load
     * to before its creation hands it out again. A deleted entity keeps it until it is purged, so {@code removed}
     * callbacks can ask. It is 0 for a free id and outside the simulation.
     */
    public long stableId(int entity) {
        activity.partial().require(entity);
        return entities.allocator().stableId(entity);
    }

    /** The living entity with this stable id, or -1. */
    public int entity(long stableId) {
        int entity = entities.allocator().entity(stableId);
        if (activity.partial().isGuarded()) {
            if (stableId <= 0
                    || stableId >= entities.allocator().main().counter().next()) {
                return -1; // whoever has it now is of a later tick
            }
            if (entity < 0 || !activity.partial().has(entity)) {
                activity.partial().requireWhole();
            }
            entity = entities.allocator().entity(stableId);
        }
        return isAlive(entity) ? entity : -1;
    }

    /**
     * Creates an entity outside the simulation, for a camera, an effect or a menu. It has no stable id, is not hashed,
     * rewound or saved, and does not disturb the game's ids. Delete it like any other.
     *
     * @throws OffstageException if the reserved ids are all in use
     */
    public int createOutside() {
        return entities.createOutside();
    }

    /**
     * Creates an entity outside the simulation that is deleted with its parent, also when a rewind deletes that.
     *
     * @throws OffstageException if the parent is dead, or the reserved ids are all in use
     */
    public int createOutside(int parent) {
        return entities.createOutside(parent);
    }

    /** Where players' commands go, so that the game can be replayed. */
    public Input input() {
        return input;
    }

    /**
     * Applies an edit at once between ticks. During a tick it is queued, in order, for the next edit phase. It is not
     * kept for resimulation, so for what a player does, use {@link #input}.
     */
    public void edit(Edit edit) {
        activity.partial().requireWhole();
        if (isTicking()) {
            edits.add(edit);
        } else {
            kernel.totals().disturb();
            kernel.input().changedOtherwise();
            boolean finished = false;
            try {
                edit.apply(world);
                finished = true;
            } finally {
                activity.interruptUnless(finished);
            }
        }
    }

    /** Adds a step to a phase of every tick. Steps run in the order of these calls, after core's own. */
    public void on(Phase phase, Runnable step) {
        addStep(phase, step);
        idle.addBusyStep(step, "on");
    }

    /** The same for a step that lets {@link #advance} jump. {@code nextDue} is as in {@link #sleeps(BaseSystem, LongSupplier)}. */
    public void on(Phase phase, Runnable step, LongSupplier nextDue) {
        addStep(phase, step);
        idle.addStep(nextDue);
    }

    private void addStep(Phase phase, Runnable step) {
        int index = Arrays.asList(PHASES).indexOf(Objects.requireNonNull(phase, "phase"));
        steps[index] = Arrays.copyOf(steps[index], steps[index].length + 1);
        steps[index][steps[index].length - 1] = step;
    }

    /** Runs something at the end of each {@code World.process()} that ticked, when {@link #isTicking} is false again. */
    public void afterTick(Runnable action) {
        activity.afterTick(action);
        idle.addBusyStep(action, "afterTick");
    }

    /** The same for an action that lets {@link #advance} jump. {@code nextDue} is as in {@link #sleeps(BaseSystem, LongSupplier)}. */
    public void afterTick(Runnable action, LongSupplier nextDue) {
        activity.afterTick(action);
        idle.addStep(nextDue);
    }

    /**
     * Runs that many ticks with the present {@code world.delta}, and jumps over those on which nothing is due. The result is
     * that of calling {@code world.process()} as often. A system prevents jumps unless it is disabled, is a manager, only
     * iterates over entities and has none, {@link #sleeps(BaseSystem) sleeps} or {@link #presents presents}.
     *
     * @return the finished run, which says how much was skipped and what stood in the way
     * @throws OffstageException during a tick, or if the number is negative
     */
    public Advance advance(long ticks) {
        Advance advance = beginAdvance(ticks);
        advance.finish();
        return advance;
    }

    /** Prepares an {@link #advance} that is run a slice at a time, behind a loading screen for example. Runs nothing yet. */
    public Advance beginAdvance(long ticks) {
        return beginAdvance(ticks, idle::runTick);
    }

    /** The same with the game's own way to run a tick, which begins with one {@code world.process()} and may then record. */
    public Advance beginAdvance(long ticks, Runnable tick) {
        activity.partial().requireWhole();
        return new Advance(this, kernel, ticks, tick);
    }

    /** Promises that a system's turn changes nothing on a tick on which no edit, command, alarm, threshold or arrival is due. */
    public void sleeps(BaseSystem system) {
        idle.declarePassive(system);
    }

    /**
     * The same for a system that also has ticks of its own.
     *
     * @param nextDue is asked between ticks for the next one on which there is work, or {@link Alarm#NEVER}. A tick that has
     *     passed, such as 0, means the very next.
     */
    public void sleeps(BaseSystem system, LongSupplier nextDue) {
        idle.declare(system, nextDue);
    }

    /** Promises that the game's own invocation strategy does nothing on an idle tick but run the systems. */
    public void sleeps(SystemInvocationStrategy strategy) {
        idle.declarePassive(strategy);
    }

    /**
     * Promises that a system's turn never changes logical state. An advance then runs it on its last tick alone.
     *
     * <p>Its fields stay out of rewinds and saves, it does not run while ticks are resimulated, and a timeline's
     * {@code draw} runs it. Call this in the system's {@code initialize()}.
     */
    public void presents(BaseSystem system) {
        idle.addPresenter(system);
        model.leaveOut(system);
    }

    /**
     * Declares a kind of alarm. Alarms of one tick ring in stable-id order, and for one entity in the order of these
     * calls.
     *
     * @param key names it in saves and diffs
     * @param wake gets the entity when its alarm rings
     * @throws OffstageException if the key is taken
     */
    public Alarm alarm(String key, IntConsumer wake) {
        return new Alarm(alarms, alarms.add(key, wake), activity.partial());
    }

    /**
     * Declares a kind of gauge, whose values stay from {@code min} to {@code max}.
     *
     * @param key names it in saves and diffs
     * @throws OffstageException if the key is taken, or a bound is further than 10^18 from zero
     */
    public Gauge gauge(String key, long min, long max) {
        return new Gauge(gauges, gauges.add(Objects.requireNonNull(key, "key"), min, max), activity.partial());
    }

    /**
     * Names a component that alarms and arrivals mostly work on, such as a machine's. In a world too large for the
     * processor's cache, Offstage then fetches it, and the objects that it holds, for many entities at once before their
     * turn. That changes nothing but speed. Call it once, in {@code initialize()}.
     */
    public void readAhead(Class<? extends Component> type) {
        kernel.readAhead().addComponent(type);
    }

    /** The world's dice. */
    public Dice dice() {
        return dice;
    }

    /** How the world's state is treated. */
    public StateModel state() {
        return state;
    }

    /**
     * The change marks of a component type.
     *
     * @throws OffstageException if the type is not {@link Marked}
     */
    public ChangeMarks marks(Class<? extends Component> type) {
        return new ChangeMarks(model.marks(type));
    }

    /**
     * The change marks of some tracked state, by the name that it is tracked under.
     *
     * @throws OffstageException if it has not been declared {@link StateModel#marked(String) marked}
     */
    public ValueMarks marks(String name) {
        return new ValueMarks(model.tracking().marks(name));
    }

    /** Tells the listener of every restore. Listeners run in the order of these calls. */
    public void addRestoreListener(RestoreListener listener) {
        Class<?> type = listener.getClass();
        Author author = Vendor.of(type) == Vendor.OFFSTAGE && !Platform.isLambda(type) ? Author.PLUGIN : Author.GAME;
        kernel.engine()
                .listeners()
                .add(author, listener::beforeRestore, outcome -> listener.afterRestore(new Restore(outcome)));
    }

    /**
     * A 64-bit hash of all logical state, the same on every JVM. It reads the whole world and changes nothing.
     *
     * @throws OffstageException if a value cannot be handled; the message names its field
     */
    public long digest() {
        activity.partial().requireWhole();
        return digest.compute();
    }

    /**
     * An entity for people to read, a value to a line: its ids, its components with all that they hold, its alarms and
     * its flight. Derived components appear by name alone.
     *
     * @throws OffstageException if a value cannot be handled; the message names its field
     */
    public String describe(int entity) {
        activity.partial().require(entity);
        return EntityText.of(entity, entities, model);
    }

    /**
     * A copy of all logical state, to compare with another moment or another world.
     *
     * @throws OffstageException if a value cannot be handled; the message names its field
     */
    public Snapshot snapshot() {
        activity.partial().requireWhole();
        return new Snapshot(entities, model);
    }
}
