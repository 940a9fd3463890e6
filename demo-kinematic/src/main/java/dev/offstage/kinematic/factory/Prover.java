package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Alarm;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Detail;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Makes {@link Proof}s. The timeline runs the ticks, so their cost is taken from inside, without that of getting there. */
final class Prover {
    private static final long IDLE = Long.MAX_VALUE;

    private final Simulation simulation;
    private final Timeline timeline;
    private final Flights flights;
    private final Attention attention;

    /** The ticks after this one are measured. */
    private long from = IDLE;

    private final LongArrayList nanos = new LongArrayList();
    private long beganAt;
    private long steps;

    Prover(World world, Attention attention) {
        this.attention = attention;
        simulation = world.getSystem(Simulation.class);
        timeline = world.getSystem(Timeline.class);
        flights = world.getSystem(Flights.class);
        simulation.on(Phase.EDITS, this::begin, () -> Alarm.NEVER);
        simulation.afterTick(this::end, () -> Alarm.NEVER);
        simulation.addRestoreListener(restore -> reset());
    }

    /** From a tick that has a record, up to the one that the game is at. */
    Proof prove(long from) {
        if (from == simulation.tick()) {
            throw new BadInputException("history begins at this tick, so play on for a few seconds first");
        }
        this.from = from;
        try {
            return new Proof(from, simulation.tick(), runAgain(Detail.AUTO), runAgain(Detail.REAL));
        } finally {
            this.from = IDLE;
        }
    }

    private Proof.Run runAgain(Detail detail) {
        reset();
        return attention.with(
                detail, () -> timeline.rerun(from, () -> new Proof.Run(simulation.digest(), steps, medianNanos())));
    }

    private void begin() {
        if (simulation.tick() > from) {
            steps -= flights.counters().steps();
            beganAt = System.nanoTime();
        }
    }

    private void end() {
        if (simulation.tick() > from) {
            nanos.add(System.nanoTime() - beganAt);
            steps += flights.counters().steps();
        }
    }

    /** A mean would count the first ticks of code that has not run yet, and so flatter the abstract rooms. */
    private long medianNanos() {
        return nanos.longStream().sorted().skip(nanos.size() / 2).findFirst().orElse(0);
    }

    private void reset() {
        steps = 0;
        nanos.clear();
    }
}
