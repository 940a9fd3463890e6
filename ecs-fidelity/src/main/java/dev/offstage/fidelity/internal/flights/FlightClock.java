package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.Simulation;

/** Time as flights see it. */
public final class FlightClock {
    private final Simulation simulation;

    /** The tick under way, once its movement has begun. */
    private long moved = -1;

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

    void jumped(long ticks) {
        ticksRun += ticks;
    }

    /** Forgets a tick that did not finish. */
    void restored() {
        moved = -1;
    }

    /** Returns the tick that flights move to. */
    long beginMovement() {
        moved = simulation.tick();
        return moved;
    }
}
