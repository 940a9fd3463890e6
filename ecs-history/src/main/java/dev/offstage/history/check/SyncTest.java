package dev.offstage.history.check;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Difference;
import dev.offstage.core.Input;
import dev.offstage.core.Simulation;
import dev.offstage.core.Snapshot;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.timeline.PastReader;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.internal.timeline.Recordings;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds state that history misses, by simulating recorded ticks again and comparing. Run it on the world's thread,
 * between ticks. What a system throws is passed on.
 */
public final class SyncTest {
    /**
     * The first tick that came out differently.
     *
     * @param differences with the recorded value on the left and the new one on the right; never empty
     * @param system the simple name of the system in whose turn it first went another way, or empty if that is not known.
     *     Commands, alarms and arrivals have their turn in {@code Simulation}
     * @param systemField a system's own field that had differed by then, such as {@code Spawner.started}, or empty
     */
    public record Desync(long tick, List<Difference> differences, String system, String systemField) {
        @Override
        public String toString() {
            return "Tick " + tick + " ran differently the second time (recorded / again): " + differences.get(0) + "."
                    + (system.isEmpty() ? "" : " It first differed in " + system + ".")
                    + (systemField.isEmpty() ? "" : " So did " + systemField + ".")
                    + " Something that it depends on is not recorded: run an Audit, and make changes between ticks with"
                    + " simulation.input().apply(...).";
        }
    }

    private record Kept(long tick, FrozenImage image) {}

    private record Expected(long tick, Snapshot state) {}

    /** History that runs again prepares this many ticks in one run. */
    private static final int READ_AT_ONCE = 256;

    private final Kernel kernel;
    private final Simulation simulation;
    private final Line line;
    private final PastReader past;
    private final @Nullable LongConsumer hook;

    private SyncTest(World world, Recording recording, @Nullable LongConsumer hook) {
        this.hook = hook;
        kernel = world.getSystem(Kernel.class);
        simulation = world.getSystem(Simulation.class);
        line = recording.line();
        past = recording.past();
    }

    /**
     * Goes back, runs the same ticks again with their deltas and their {@link Input}, and returns to where it started. Like
     * a look-ahead it leaves no trace, and {@link Simulation#isResimulating} is true meanwhile.
     *
     * <p>Ticks that have no record, as in an {@link Simulation#advance advance}, are run too, and judged by the next record.
     *
     * @param ticks how many, or fewer if fewer are kept, which is logged as a warning. If that leads to a tick without a
     *     record, it starts from the record before
     * @throws OffstageException unless the world has a timeline and its current tick is recorded; or if it knows of a change
     *     between those ticks that was not input
     */
    public static Optional<Desync> run(World world, int ticks) {
        return run(world, ticks, null, false);
    }

    /**
     * The same for a game that also changes its world in other ways.
     *
     * @param input gets the number of each tick before it runs, to repeat what did not go through {@link Input}
     */
    public static Optional<Desync> run(World world, int ticks, LongConsumer input) {
        return run(world, ticks, input, false);
    }

    /**
     * As {@link #run(World, int)}, for a test that should not pass on less than it asked for.
     *
     * @throws OffstageException also if fewer ticks are kept
     */
    public static Optional<Desync> runExactly(World world, int ticks) {
        return run(world, ticks, null, true);
    }

    /** The same with a hook, as in {@link #run(World, int, LongConsumer)}. */
    public static Optional<Desync> runExactly(World world, int ticks, LongConsumer input) {
        return run(world, ticks, input, true);
    }

    private static Optional<Desync> run(World world, int ticks, @Nullable LongConsumer hook, boolean exactly) {
        Timeline timeline = world.getSystem(Timeline.class);
        if (timeline == null || ticks < 1) {
            throw new OffstageException("A sync test needs a world with the History plugin, and at least one tick.");
        }
        Recording recording = Recordings.of(timeline, Timeline::getWorld);
        recording.recorder().requireAtRest("run a sync test");
        return new SyncTest(world, recording, hook).run(ticks, exactly);
    }

    private Optional<Desync> run(int ticks, boolean exactly) {
        long end = line.now();
        line.indexOf(end);
        long start = line.ticks().beside(end - ticks, 0);
        if (end - start < ticks) {
            String shortfall = "The sync test can run only " + (end - start) + " of the " + ticks + " ticks that were"
                    + " asked for: the oldest kept tick is " + start + ". Record more ticks first, or raise the limits"
                    + " of History.";
            if (exactly) {
                throw new OffstageException(shortfall);
            }
            Platform.warn(SyncTest.class, shortfall);
        }

        kernel.engine().requireWhole(kernel.entities().allocator().main(), "run a sync test");

        if (hook == null) {
            line.path().between(start, end).forEach(SyncTest::requireRepeatable);
        }
        Deque<Kept> records = recordsOf(start, end);
        return kernel.resimulation().discard(() -> compare(records, end)).map(this::explain);
    }

    private Desync explain(Desync desync) {
        if (!line.ticks().contains(desync.tick() - 1)) {
            return desync; // Any of the ticks without a record may be to blame.
        }
        FrozenImage before = past.imageAt(desync.tick() - 1);

        return FirstWriter.explain(kernel, desync, process -> {
            kernel.engine().restore(before);
            runTo(runner(desync.tick(), process), desync.tick());
        });
    }

    private Deque<Kept> recordsOf(long start, long end) {
        Deque<Kept> records = new ArrayDeque<>();
        for (int index = line.indexOf(start); index <= line.indexOf(end); index++) {
            long tick = line.ticks().tick(index);
            if (records.size() % READ_AT_ONCE == 0) {
                // Asking for a range puts all of it in the dense window.
                long last = Math.min(end, line.ticks().beside(tick, READ_AT_ONCE));
                past.changes(
                        kernel.engine().model().ids(),
                        kernel.entities().allocator().main().first(),
                        new BitSet(),
                        tick + 1,
                        last);
            }
            records.add(new Kept(tick, past.imageAt(tick)));
        }
        return records;
    }

    /** Goes back through the records, and runs on from the first. */
    private Optional<Desync> compare(Deque<Kept> records, long end) {
        Deque<Expected> recorded = new ArrayDeque<>();
        while (records.size() > 1) {
            Kept kept = records.removeLast();
            kernel.engine().restore(kept.image());
            recorded.push(new Expected(kept.tick(), simulation.snapshot()));
        }
        kernel.engine().restore(records.remove().image());
        InputRunner runner = runner(end, kernel.entities().world()::process);
        while (!recorded.isEmpty()) {
            Expected next = recorded.pop();
            runTo(runner, next.tick());
            List<Difference> differences = next.state().diff(simulation.snapshot());
            if (!differences.isEmpty()) {
                return Optional.of(new Desync(simulation.tick(), List.copyOf(differences), "", ""));
            }
        }
        return Optional.empty();
    }

    /** A run of the input from the tick that the world has just been restored to. */
    private InputRunner runner(long end, Runnable process) {
        return line.runnerBetween(simulation.tick(), end, () -> {
                    if (hook != null) {
                        hook.accept(simulation.tick() + 1);
                    }
                    process.run();
                })
                .withoutDraws();
    }

    /** Runs to the next record. A hook has to get every tick, so idle ones are jumped over only without one. */
    private void runTo(InputRunner runner, long tick) {
        while (hook != null && line.now() < tick) {
            for (runner.applyEdits(); runner.isBlocked(); runner.applyEdits()) {
                runner.skip(); // the hook makes that change
            }
            runner.tick();
        }
        runner.runTo(tick);
    }

    private static void requireRepeatable(InputEntry entry) {
        if (!entry.isRepeatable()) {
            throw new OffstageException("On tick " + entry.tick() + " the world was changed by something that is not"
                    + " input, which a sync test cannot repeat. Use simulation.input().apply(...) for it, or give the"
                    + " test a hook that repeats it.");
        }
    }
}
