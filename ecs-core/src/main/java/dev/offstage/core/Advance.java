package dev.offstage.core;

import com.artemis.BaseSystem;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.tick.IdleTicks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run to a later tick that jumps over the ticks on which nothing is due. It ends in the state that ticking would, bit
 * for bit. Get one from {@link Simulation#beginAdvance}. The world is between two ticks after every call, so to stop,
 * just don't call again.
 *
 * <p>It always runs its first and its last tick, each on which an edit, a command, an alarm, a threshold or an arrival is
 * due, and each on which something moves in a room with physics. It records no history, unless it was given a tick of the
 * game's own that does.
 *
 * <p>An {@code IteratingSystem} or {@code EntityProcessingSystem} allows jumps while it has no entities, if it has no {@code
 * begin}, {@code end} or {@code checkProcessing} of its own. Managers allow them, but {@code EntityLinkManager} checks its
 * links on every tick, and does not. The game's own invocation strategy needs {@code Simulation.sleeps}, and a step added
 * with {@code on} or {@code afterTick} needs its {@code nextDue}. Naming a system in {@code History.Builder.presentation} is
 * not enough, since such a system may change logical state during a tick.
 *
 * <p>On a tick that does run, managers and iterating systems without entities are bypassed, and a system that sleeps takes
 * its turn. Artemis is entered only for their turns, and for changes to entities that have components, unless the game gives a tick of
 * its own or has a subclass of {@code World}. Under the game's own strategy, every enabled system takes its turn.
 */
public final class Advance {
    private static final Duration UNLIMITED = Duration.ofNanos(Long.MAX_VALUE);

    private final Simulation simulation;
    private final Kernel kernel;
    private final IdleTicks idle;
    private final Runnable tick;
    private final long from;
    private final long target;
    private long skipped;
    private @Nullable String obstacle;

    Advance(Simulation simulation, Kernel kernel, long ticks, Runnable tick) {
        from = simulation.tick();
        if (ticks < 0 || ticks >= Long.MAX_VALUE / 2 - from) {
            throw new OffstageException("Cannot advance by " + ticks + " ticks. Give 0 or more, to end before tick "
                    + Long.MAX_VALUE / 2 + "; a timeline goes back.");
        }
        this.simulation = simulation;
        this.kernel = kernel;
        this.tick = tick;
        idle = kernel.idleTicks();
        target = from + ticks;
    }

    /** Runs all that is left. */
    public void finish() {
        resume(UNLIMITED);
    }

    /**
     * Runs on until the end, or until the time is used up. It runs two ticks however short that is, so it always gains ground.
     *
     * @return whether the end has been reached
     * @throws OffstageException during a tick or a command, or if the game's tick does not move the clock by one
     */
    public boolean resume(Duration budget) {
        kernel.activity().requireBetweenTicks("advance");
        kernel.input().requireOutsideCommand("advance");
        long nanos = budget.isNegative() ? 0 : budget.compareTo(UNLIMITED) < 0 ? budget.toNanos() : Long.MAX_VALUE;
        long began = System.nanoTime();
        List<BaseSystem> resting = new ArrayList<>();
        idle.takeObstacle();
        Runnable endBypass = idle.bypassIdleSystems();
        try {
            // The game may have changed anything since the last tick, so the first one is run whatever is due.
            for (boolean first = true; !isDone(); first = false) {
                long jump = first ? 0 : idleTicksAhead();
                if (simulation.tick() + jump + 1 == target) {
                    wake(resting);
                } else if (first) {
                    rest(resting);
                }
                run(jump);
                if (!first && nanos != Long.MAX_VALUE && System.nanoTime() - began >= nanos) {
                    break;
                }
            }
        } finally {
            endBypass.run();
            wake(resting);
            String found = idle.takeObstacle();
            obstacle = found != null ? found : obstacle;
        }
        return isDone();
    }

    /** Whether the world has reached the tick that this runs to. */
    public boolean isDone() {
        return simulation.tick() >= target;
    }

    /** The share of the ticks that have passed, from 0 to 1. */
    public double progress() {
        return isDone() ? 1 : Math.max(0, simulation.tick() - from) / (double) Math.max(1, target - from);
    }

    /** How many ticks have been jumped over. */
    public long skipped() {
        return skipped;
    }

    /** The system or step that last made ticks run although nothing was known to be due, and how to let it sleep. */
    public Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    /** The last tick is always run, so that whatever follows ticks is up to date at the end. */
    private long idleTicksAhead() {
        long now = simulation.tick();
        return idle.count(now, Math.min(target, kernel.input().nextDue()) - now - 1);
    }

    private void run(long jump) {
        long due = simulation.tick() + jump + 1;
        idle.jumpAnd(jump, tick);
        if (simulation.tick() != due) {
            throw new OffstageException("Running tick " + due + " left the world at tick " + simulation.tick()
                    + ". Let the game's tick run Simulation exactly once, and keep that system enabled.");
        }
        skipped += jump;
    }

    private void rest(List<BaseSystem> resting) {
        for (BaseSystem system : idle.presenters()) {
            if (system.isEnabled()) {
                system.setEnabled(false);
                resting.add(system);
            }
        }
    }

    private static void wake(List<BaseSystem> resting) {
        resting.forEach(system -> system.setEnabled(true));
        resting.clear();
    }
}
