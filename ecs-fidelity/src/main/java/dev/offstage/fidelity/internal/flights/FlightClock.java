package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.Simulation;

/** The tick that flights have reached, which is one behind the world's until the movement phase. */
public final class FlightClock {
    private final Simulation simulation;

    /** The tick under way, once its movement has begun. */
    private long moved = -1;

    /** The tick that flights last moved to, or were restored to. */
    private long reached;

    private long ticksRun;

    public FlightClock(Simulation simulation) {
        this.simulation = simulation;
    }

    /** The tick that flights have reached: until this tick's movement, the one before. */
    public long now() {
        long tick = simulation.tick();
        return moved != tick && simulation.isTicking() ? tick - 1 : tick;
    }

    /** Ticks simulated, for lingering and churn. Unlike the world's clock, it does not rewind. */
    public long ticksRun() {
        return ticksRun;
    }

    public void endTick() {
        moved = -1;
        ticksRun++;
    }

    void jumped(long tick) {
        ticksRun += tick - reached;
    }

    /** Forgets a tick that did not finish. */
    void restored(long tick) {
        reached = tick;
        moved = -1;
    }

    /** Returns the tick that flights move to. */
    long beginMovement() {
        moved = simulation.tick();
        reached = moved;
        return moved;
    }
}
