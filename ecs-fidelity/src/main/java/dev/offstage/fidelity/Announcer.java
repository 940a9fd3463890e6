package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.flights.Arrivals;
import dev.offstage.fidelity.internal.flights.LegEnd;

/** Shows the ends of legs to one of the game's listeners, as arrivals. */
final class Announcer implements Arrivals.Listener {
    private final ArrivalListener listener;
    private final Arrival arrival = new Arrival();

    Announcer(ArrivalListener listener) {
        this.listener = listener;
    }

    @Override
    @SuppressWarnings("deprecation")
    public void expect(LegEnd end) {
        listener.expect(arrival.of(end));
    }

    @Override
    public void arrived(LegEnd end) {
        listener.arrived(arrival.of(end));
    }
}
