package dev.offstage.core.internal.tick;

import com.artemis.BaseSystem;
import com.artemis.InvocationStrategy;
import com.artemis.SystemInvocationStrategy;
import com.artemis.World;
import com.artemis.utils.BitVector;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.core.internal.world.Entities;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts the ticks ahead on which nothing is due, and has the next tick jump over them. */
public final class IdleTicks {
    /** The due tick of a step that has work only when another has. It is never even asked. */
    public static final LongSupplier NEVER_DUE = () -> Scheduled.NEVER;

    private final World world;
    private final Entities entities;
    private final List<Sleeper> steps = new ArrayList<>();
    private final IdentityHashMap<Object, Optional<Sleeper>> declared = new IdentityHashMap<>();
    private final List<BaseSystem> presenters = new ArrayList<>();
    private final List<LongConsumer> followers = new ArrayList<>();

    /** The systems and then the steps; null until it is needed, and after a declaration. */
    private Sleeper @Nullable [] all;

    /** The one that was found due on the next tick last time, and is likeliest to be so again. */
    private int busiest;

    /** Which systems are disabled, by index, if the invocation strategy is one that can be trusted to say so. */
    private BitVector disabled = new BitVector();

    private @Nullable SleepStrategy bypass;

    /** The {@link #bypass}, while the innermost advance has it in the place of the game's strategy. */
    private @Nullable SleepStrategy inUse;

    private @Nullable String obstacle;
    private float lastDelta;
    private long jump;

    public IdleTicks(Entities entities) {
        this.entities = entities;
        world = entities.world();
    }

    /** Adds a step of the tick that knows when it is next due: a tick that has passed means the next, and -1 never. */
    public void addStep(LongSupplier nextDue) {
        if (!nextDue.equals(NEVER_DUE)) {
            steps.add(new Sleeper(nextDue, null));
            all = null;
        }
    }

    /** Adds a step of the game's that does not say, and was given to the method of this name. */
    public void addBusyStep(Runnable step, String method) {
        steps.add(new Sleeper(
                () -> 0,
                "A step from " + nameOf(step) + " runs on every tick. Give simulation." + method
                        + "(...) one more argument, which says when the step is next due."));
        all = null;
    }

    /** Takes the game's word for when a system, or its invocation strategy, is next due. */
    public void declare(Object system, LongSupplier nextDue) {
        declared.put(system, Optional.of(new Sleeper(nextDue, null)));
        all = null;
    }

    /** Takes its word that it is never due, which costs nothing to ask. */
    public void declarePassive(Object system) {
        declared.put(system, Optional.empty());
        all = null;
    }

    public void addPresenter(BaseSystem system) {
        presenters.add(system);
        declarePassive(system);
    }

    public List<BaseSystem> presenters() {
        return presenters;
    }

    /** Tells of each jump, with the last tick that it leaves out, once the clock is there. */
    public void afterJump(LongConsumer follower) {
        followers.add(follower);
    }

    /** How many of the ticks after {@code now} are idle, up to {@code most}. Ask straight after a tick. */
    public long count(long now, long most) {
        if (most <= 0 || !entities.isSettled() || Float.compare(lastDelta, world.delta) != 0) {
            return 0;
        }
        Sleeper[] sleepers = all != null ? all : gather();
        long idle = most;
        for (int asked = 0, i = busiest; asked < sleepers.length; asked++, i = i + 1 < sleepers.length ? i + 1 : 0) {
            int system = sleepers[i].system();
            long due = system >= 0 && disabled.get(system)
                    ? Scheduled.NEVER
                    : sleepers[i].nextDue().getAsLong();
            if (due > now + 1) {
                idle = Math.min(idle, due - now - 1);
            } else if (due >= 0) {
                busiest = i;
                obstacle = sleepers[i].obstacle() != null ? sleepers[i].obstacle() : obstacle;
                return 0;
            }
        }
        return idle;
    }

    /** What has kept {@link #count} at zero, with no work known to be due, since this was last asked. */
    public @Nullable String takeObstacle() {
        String taken = obstacle;
        obstacle = null;
        return taken;
    }

    /** Has ticks bypass the systems that have nothing to do, unless the game has a strategy of its own. Returns the action that ends that. */
    public Runnable bypassIdleSystems() {
        SystemInvocationStrategy games = SystemList.strategyOf(world);
        SleepStrategy outer = inUse;
        inUse = null;
        if (games.getClass() == InvocationStrategy.class) {
            bypass = bypass != null ? bypass : new SleepStrategy(entities, games);
            inUse = bypass;
            SystemList.setStrategy(world, bypass);
        }
        return () -> {
            inUse = outer;
            SystemList.setStrategy(world, games);
        };
    }

    /** The tick of an advance for a game that has none of its own. It calls {@code World.process()} only if a subclass could tell. */
    public void runTick() {
        if (inUse != null && world.getClass() == World.class) {
            inUse.tick();
        } else {
            world.process();
        }
    }

    /** Runs one tick of the game, which first leaves out that many idle ones. */
    public void jumpAnd(long ticks, Runnable tick) {
        jump = ticks;
        try {
            tick.run();
        } finally {
            jump = 0;
        }
    }

    /** Call as a tick begins. Returns the number of ticks to leave out before it. */
    public long beginTick() {
        long ticks = jump;
        jump = 0;
        lastDelta = world.delta;
        return ticks;
    }

    public void jumped(long tick) {
        for (int i = 0; i < followers.size(); i++) {
            followers.get(i).accept(tick);
        }
    }

    private Sleeper[] gather() {
        List<Sleeper> found = new ArrayList<>();
        SystemInvocationStrategy present = SystemList.strategyOf(world);
        SystemInvocationStrategy strategy = present instanceof SleepStrategy standIn ? standIn.games() : present;
        if (strategy.getClass() == InvocationStrategy.class) {
            disabled = SystemList.disabledIn(strategy);
        }
        if (declared.containsKey(strategy)) {
            declared.get(strategy).ifPresent(found::add);
        } else if (strategy.getClass() != InvocationStrategy.class) {
            found.add(new Sleeper(
                    () -> 0,
                    "The invocation strategy " + nameOf(strategy) + " may do work of its own on every tick. If it only"
                            + " runs the systems, call simulation.sleeps(strategy)."));
        }
        for (int i = 0; i < world.getSystems().size(); i++) {
            BaseSystem system = world.getSystems().get(i);
            (declared.containsKey(system) ? declared.get(system) : SystemSleepers.of(system, i)).ifPresent(found::add);
        }
        found.addAll(steps);
        busiest = 0;
        all = found.toArray(new Sleeper[0]);
        return all;
    }

    /** The simple name of its class, or of the class that a lambda was written in. */
    static String nameOf(Object object) {
        String name = object.getClass().getName().replaceFirst("\\$\\$.*", "");
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
