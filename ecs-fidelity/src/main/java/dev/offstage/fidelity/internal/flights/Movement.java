package dev.offstage.fidelity.internal.flights;

/**
 * The movement phase. Stepped rooms step every body; in the others each flight sleeps until its leg ends. Both kinds
 * then end their legs through one {@link Schedule}.
 */
public record Movement(
        FlightClock clock, SteppedRooms stepped, Schedule schedule, Arrivals arrivals, Collisions collisions) {
    public void move() {
        long now = clock.beginMovement();
        arrivals.dismiss();
        stepped.step(now);
        schedule.planAll(now);
        arrivals.endLegs(schedule.wake(now), now);
        collisions.resolve(stepped.rooms(), now);
    }

    /** The next tick with anything to do: 0 for the very next, and {@code Scheduled.NEVER} for none. */
    public long nextDue() {
        return stepped.hasFlights() ? 0 : schedule.nextDue();
    }

    /** Follows a jump over idle ticks, the last of which is {@code tick}. */
    public void jumped(long ticks, long tick) {
        clock.jumped(ticks);
        schedule.moveTo(tick);
    }

    /** Follows a restore. After a rebuild, every flight has to be restarted. */
    public void restored(long tick, boolean rebuild) {
        clock.restored();
        if (rebuild) {
            schedule.clear();
        }
        schedule.moveTo(tick);
    }

    public void announce() {
        collisions.announce();
        arrivals.deliver();
    }
}
