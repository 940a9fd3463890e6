package dev.offstage.fidelity.internal.flights;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The states of the flights that are on no course, by entity id. A state is reused once its flight is over. */
final class LooseFlights {
    private final ObjectArrayList<FlightState> spare = new ObjectArrayList<>();
    private @Nullable FlightState[] states = {};

    /** Makes room for the ids below this one. */
    void growTo(int ids) {
        states = Arrays.copyOf(states, ids);
    }

    FlightState get(int entity) {
        return Objects.requireNonNull(states[entity]);
    }

    /** Null for an entity that is not a loose flight. */
    @Nullable
    FlightState find(int entity) {
        return entity < states.length ? states[entity] : null;
    }

    /** Gives a flight a state, which has to be anchored next. */
    FlightState add(int entity, int motion) {
        FlightState flight = spare.isEmpty() ? new FlightState() : spare.pop();
        flight.motion = motion;
        states[entity] = flight;
        return flight;
    }

    void remove(int entity) {
        spare.push(get(entity));
        states[entity] = null;
    }
}
