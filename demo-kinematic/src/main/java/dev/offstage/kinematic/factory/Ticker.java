package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.history.Timeline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Plays new ticks: one at a time with each recorded, or asleep, jumping over those on which nothing is due. */
final class Ticker {
    static final float TICK_SECONDS = 1f / 60;

    /** A rewind into a sleep has to run on from the record before, which this keeps near. */
    private static final int TICKS_PER_RECORD_ASLEEP = 1800;

    private final World world;
    private final Simulation simulation;
    private final ResourceSystem resources;
    private final Attention attention;
    private final @Nullable Timeline timeline;
    private final @Nullable Logbook logbook;
    private long recordedAt;
    private long nanos;

    Ticker(World world, Attention attention, @Nullable Logbook logbook) {
        this.world = world;
        this.attention = attention;
        this.logbook = logbook;
        simulation = world.getSystem(Simulation.class);
        resources = world.getSystem(ResourceSystem.class);
        timeline = world.getSystem(Timeline.class);
    }

    long tick() {
        return simulation.tick();
    }

    void step() {
        attention.note(tick() + 1);
        if (logbook != null) {
            logbook.replacedFrom(tick());
        }
        prepare();
        long start = System.nanoTime();
        world.process();
        nanos = System.nanoTime() - start;
        record();
        resources.checkLimits();
    }

    /** How long the last {@link #step} took to simulate. */
    long nanos() {
        return nanos;
    }

    /** Sleeps with every room abstract, up to a tick or until the time is used up. */
    void sleep(long until, Duration budget) {
        attention.lookAway(() -> {
            attention.note(tick() + 1);
            advance(until, budget);
        });
    }

    /** Runs from the record that the game is at to a later tick of the same sleep, which has none. */
    void catchUp(long tick) {
        unlogged(() -> attention.lookAway(() -> simulation.advance(tick - tick())));
    }

    void record() {
        if (timeline != null) {
            timeline.record();
            recordedAt = tick();
        }
    }

    private void advance(long until, Duration budget) {
        recordedAt = tick();
        try {
            unlogged(() ->
                    simulation.beginAdvance(until - tick(), this::stepAsleep).resume(budget));
        } finally {
            record();
        }
    }

    private void stepAsleep() {
        world.process();
        if (tick() - recordedAt >= TICKS_PER_RECORD_ASLEEP) {
            record();
        }
        resources.checkLimits();
    }

    private void unlogged(Runnable ticks) {
        prepare();
        setLogging(false);
        try {
            ticks.run();
        } finally {
            setLogging(true);
        }
    }

    private void prepare() {
        resources.resetLimits();
        world.setDelta(TICK_SECONDS);
    }

    private void setLogging(boolean logging) {
        if (logbook != null) {
            logbook.setLogging(logging);
        }
    }
}
