package dev.offstage.history.check;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Difference;
import dev.offstage.core.Simulation;
import dev.offstage.core.Snapshot;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.Recording;
import dev.offstage.history.internal.Recordings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * Finds state that history misses, by simulating recorded ticks again and comparing. Run it on the world's thread,
 * between ticks. What a system throws is passed on.
 */
public final class SyncTest {
    /**
     * The first tick that came out differently.
     *
     * @param differences with the recorded value on the left and the new one on the right; never empty
     */
    public record Desync(long tick, List<Difference> differences) {
        @Override
        public String toString() {
            return "Tick " + tick + " ran differently the second time (recorded / again): " + differences.get(0)
                    + ". Something that it depends on is not recorded: run an Audit.";
        }
    }

    private SyncTest() {}

    /**
     * Goes back, runs the same ticks again with their recorded deltas, and returns to where it started. The timeline is
     * unchanged afterwards. {@link Simulation#isResimulating} is true meanwhile.
     *
     * @param ticks how many, or fewer if fewer are kept, which is logged as a warning
     * @param input gets the number of each tick before it runs, to repeat the input and edits that it had
     * @throws OffstageException unless the world has a timeline, its current tick is recorded, and so is each before it
     */
    public static Optional<Desync> run(World world, int ticks, LongConsumer input) {
        return run(world, ticks, input, shortfall -> Platform.warn(SyncTest.class, shortfall));
    }

    /**
     * As {@link #run}, for a test that should not pass on less than it asked for.
     *
     * @throws OffstageException also if fewer ticks are kept
     */
    public static Optional<Desync> runExactly(World world, int ticks, LongConsumer input) {
        return run(world, ticks, input, shortfall -> {
            throw new OffstageException(shortfall);
        });
    }

    private static Optional<Desync> run(World world, int ticks, LongConsumer input, Consumer<String> onShortfall) {
        Timeline timeline = world.getSystem(Timeline.class);
        if (timeline == null || ticks < 1) {
            throw new OffstageException("A sync test needs a world with the History plugin, and at least one tick.");
        }
        Recording recording = Recordings.of(timeline, Timeline::getWorld);
        recording.activity().requireBetweenTicks("run a sync test");
        long end = timeline.tick();
        long start = Math.max(timeline.oldest(), end - ticks);
        LongStream.rangeClosed(Math.min(start, end), end).forEach(recording::indexOf);
        if (end - start < ticks) {
            onShortfall.accept("The sync test can run only " + (end - start) + " of the " + ticks + " ticks that were"
                    + " asked for: the oldest kept tick is " + start + ". Record more ticks first, or raise the limits"
                    + " of History.");
        }
        Simulation simulation = world.getSystem(Simulation.class);
        Deque<Snapshot> recorded = new ArrayDeque<>();
        timeline.seek(end);
        for (long tick = end; tick > start; tick--) {
            recorded.push(simulation.snapshot());
            timeline.step(-1);
        }
        recording.activity().setResimulating(true);
        try {
            for (long tick = start + 1; tick <= end; tick++) {
                world.setDelta(timeline.delta(tick));
                input.accept(tick);
                world.process();
                List<Difference> differences = recorded.pop().diff(simulation.snapshot());
                if (!differences.isEmpty()) {
                    return Optional.of(new Desync(tick, List.copyOf(differences)));
                }
            }
            return Optional.empty();
        } finally {
            recording.activity().setResimulating(false);
            timeline.seek(end);
        }
    }
}
