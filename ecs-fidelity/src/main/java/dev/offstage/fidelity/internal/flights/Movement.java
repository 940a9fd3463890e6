package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.tick.Scheduled;

/**
 * The flights' part of the movement phase. Stepped rooms step every body; in the others each flight sleeps until its leg ends. Both kinds
 * then end their legs through one {@link Schedule}.
 */
public record Movement(
        FlightClock clock,
        SteppedRooms stepped,
        Schedule schedule,
        Starts starts,
        Arrivals arrivals,
        Collisions collisions)
        implements Scheduled {
    public void move() {
        long now = clock.beginMovement();
        arrivals.dismiss();
        starts.noteAll(stepped.rooms(), now);
        stepped.step(now);
        schedule.planAll(now);
        schedule.wake(now);
        arrivals.endLegs(now);
        collisions.resolve(stepped.rooms(), now);
    }

    @Override
    public long nextDue() {
        return stepped.hasFlights() ? 0 : schedule.nextDue();
    }

    @Override
    public void jumped(long tick) {
        clock.jumped(tick);
        schedule.jumped(tick);
    }

    @Override
    public void restored(long tick, boolean rebuild) {
        clock.restored(tick);
        schedule.restored(tick, rebuild);
    }

    public void announce() {
        collisions.announce();
        arrivals.deliver();
    }
}
