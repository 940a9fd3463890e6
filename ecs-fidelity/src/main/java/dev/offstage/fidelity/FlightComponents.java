package dev.offstage.fidelity;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.flights.FlightStore;
import dev.offstage.fidelity.motion.Body;

/** Copies ordinary flights' logical state to their {@link Flight} components, and after a restore back from them. */
final class FlightComponents implements FlightStore.Components {
    private final ComponentMapper<Flight> mapper;
    private final ChangeMarks marks;
    private final Body body = new Body();

    FlightComponents(World world) {
        mapper = world.getMapper(Flight.class);
        marks = world.getSystem(Simulation.class).marks(Flight.class);
    }

    @Override
    public boolean has(int entity) {
        return mapper.has(entity) && mapper.get(entity).room >= 0;
    }

    @Override
    public void write(int entity, int room, long tick, long expires, boolean resting, Body anchor) {
        Flight flight = mapper.create(entity);
        flight.room = room;
        flight.tick = tick;
        flight.expires = expires;
        flight.resting = resting;
        flight.x = anchor.x;
        flight.y = anchor.y;
        flight.vx = anchor.vx;
        flight.vy = anchor.vy;
        flight.radius = anchor.radius;
        flight.data = anchor.data;
        marks.mark(entity);
    }

    @Override
    public void read(int entity, FlightStore store) {
        Flight from = mapper.get(entity);
        body.at(from.x, from.y).velocity(from.vx, from.vy).radius(from.radius).data(from.data);
        store.begin(entity, from.expires, false, 0).anchor(from.room, from.tick, body, from.resting);
    }

    @Override
    public void remove(int entity) {
        mapper.remove(entity);
    }
}
