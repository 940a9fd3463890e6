package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.component.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * How much of each resource has been made and used, and how fast. The totals are the game's own books. The rates come
 * from samples of them, which are not logical state, so a loaded game starts without any.
 */
public final class Production {
    /** The books are sampled on the multiples of this. */
    public static final int SAMPLE_TICKS = 300;

    public static final int SAMPLES_A_MINUTE = 3600 / SAMPLE_TICKS;

    /** How far back samples are kept: four hours. */
    private static final int KEPT_TICKS = 4 * 60 * 60 * 60;

    private static final double TICKS_A_MINUTE = 60 * 60;

    /** By kind. */
    private record Sample(LongList made, LongList used) {}

    private final TallySystem tallies;
    private final Simulation simulation;
    private final Notes<Sample> samples;

    Production(World world) {
        tallies = world.getSystem(TallySystem.class);
        simulation = world.getSystem(Simulation.class);
        samples = new Notes<>(world.getSystem(Timeline.class));
        simulation.afterTick(this::sample, () -> lastSample() + SAMPLE_TICKS);
    }

    public long made(String resource) {
        int kind = tallies.find(resource);
        return kind < 0 ? 0 : tallies.read(kind).produced;
    }

    /** For a resource that is only ever taken by machines that make nothing, this is how many were shipped. */
    public long used(String resource) {
        int kind = tallies.find(resource);
        return kind < 0 ? 0 : tallies.read(kind).consumed;
    }

    /** The rate of the last minute, or of as much of it as has been played since the start or a load. */
    public long madePerMinute(String resource) {
        return mean(madePerMinute(resource, SAMPLES_A_MINUTE, SAMPLE_TICKS));
    }

    /**
     * The rate in each of the last so many spans of time, oldest first, and NaN where it is not known.
     *
     * @param ticksEach a multiple of {@link #SAMPLE_TICKS}
     */
    public double[] madePerMinute(String resource, int spans, int ticksEach) {
        return rates(tallies.find(resource), spans, ticksEach, Sample::made);
    }

    /** As {@link #madePerMinute(String)}. */
    public long usedPerMinute(String resource) {
        return mean(usedPerMinute(resource, SAMPLES_A_MINUTE, SAMPLE_TICKS));
    }

    /** As {@link #madePerMinute(String, int, int)}. */
    public double[] usedPerMinute(String resource, int spans, int ticksEach) {
        return rates(tallies.find(resource), spans, ticksEach, Sample::used);
    }

    /** Whether so many spans of {@link #SAMPLE_TICKS} have been played since the start or a load. A rate needs one. */
    public boolean covers(int spans) {
        return samples.at(lastSample() - (long) spans * SAMPLE_TICKS) != null;
    }

    /** Starts the samples afresh. */
    void begin() {
        samples.clear();
        sample();
    }

    private void sample() {
        long tick = simulation.tick();
        if (tick % SAMPLE_TICKS == 0 && !simulation.isResimulating()) {
            samples.put(tick, new Sample(column(tally -> tally.produced), column(tally -> tally.consumed)));
            samples.forgetBefore(tick - KEPT_TICKS);
        }
    }

    private static long mean(double[] rates) {
        return Math.round(
                Arrays.stream(rates).filter(Double::isFinite).average().orElse(0));
    }

    private long lastSample() {
        return simulation.tick() / SAMPLE_TICKS * SAMPLE_TICKS;
    }

    private LongList column(ToLongFunction<Tally> count) {
        return LongArrayList.toList(
                IntStream.range(0, tallies.kinds()).mapToLong(kind -> count.applyAsLong(tallies.read(kind))));
    }

    private double[] rates(int kind, int spans, int ticksEach, Function<Sample, LongList> column) {
        long end = lastSample();
        return IntStream.range(0, spans)
                .mapToLong(span -> end - (long) (spans - span) * ticksEach)
                .mapToDouble(start -> total(kind, start + ticksEach, column) - total(kind, start, column))
                .map(count -> count * TICKS_A_MINUTE / ticksEach)
                .toArray();
    }

    private double total(int kind, long tick, Function<Sample, LongList> column) {
        Sample sample = samples.at(tick);
        if (sample == null) {
            return Double.NaN;
        }
        LongList totals = column.apply(sample);
        return kind >= 0 && kind < totals.size() ? (double) totals.getLong(kind) : 0;
    }
}
