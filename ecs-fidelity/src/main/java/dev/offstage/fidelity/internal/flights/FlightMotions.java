package dev.offstage.fidelity.internal.flights;

import dev.offstage.core.internal.ids.DirtySet;
import java.util.Arrays;

/** The index of each flight's motion, by entity id. It stays empty in a world that has one motion. */
final class FlightMotions {
    final DirtySet marks = new DirtySet();

    private final LooseFlights loose;
    private byte[] indexes = {};

    /** A loose flight's state has a copy of the index, which this keeps the same. */
    FlightMotions(LooseFlights loose) {
        this.loose = loose;
    }

    /** Safe for any {@code int}. */
    int get(int entity) {
        return entity >= 0 && entity < indexes.length ? indexes[entity] : 0;
    }

    void set(int entity, int motion) {
        if (motion != get(entity)) {
            change(entity, motion);
        }
    }

    private void change(int entity, int motion) {
        indexes = entity < indexes.length ? indexes : Arrays.copyOf(indexes, entity + entity / 4 + 1);
        indexes[entity] = (byte) motion;
        marks.mark(entity);
        FlightState flight = loose.find(entity);
        if (flight != null) {
            flight.motion = motion;
        }
    }
}
