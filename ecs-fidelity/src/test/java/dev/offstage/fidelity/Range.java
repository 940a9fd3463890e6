package dev.offstage.fidelity;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import java.util.ArrayList;
import java.util.List;

/** A world with ballistics, and a log of every arrival, for directed tests. */
final class Range {
    final World world;
    final Simulation simulation;
    final Rooms rooms;
    final Flights flights;
    final List<String> log = new ArrayList<>();

    Range() {
        this(Fidelity.builder());
    }

    Range(Fidelity.Builder fidelity) {
        world = new World(new WorldConfigurationBuilder()
                .with(fidelity.motion(new Ballistics()).build())
                .build());
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        flights.onArrival(arrival -> log.add(simulation.tick() + " " + arrival.kind()));
    }

    static Range at(Level level) {
        Range range = new Range();
        range.rooms.pinAll(level);
        return range;
    }

    /** A weightless room of 600 by 600. */
    static Layout.Builder empty() {
        return Layout.builder(600, 600);
    }

    /** A bar across the room, which a {@link #shot} touches in its step number {@code tick}. */
    static Shape barAt(int tick) {
        return Shape.rectangle(10 + tick + 3.5, 0, 10, 600);
    }

    /** A ball that moves right from (10, 300), a pixel a tick. It leaves an empty room in step 590. */
    static Body shot() {
        return new Body().at(10, 300).velocity(60, 0).radius(4);
    }

    int room(String name, Layout.Builder layout) {
        return rooms.create(name, layout.build());
    }

    /** Binds a slot to a new entity that takes whatever arrives. */
    int sink(int room, int slot) {
        int sink = target(room, slot);
        long stableId = simulation.stableId(sink);
        flights.onArrival(arrival -> {
            if (arrival.kind() == Arrival.Kind.SENSOR && simulation.stableId(arrival.recipient()) == stableId) {
                world.delete(arrival.entity());
            }
        });
        return sink;
    }

    /** Binds a slot to a new entity that refuses whatever arrives. */
    int target(int room, int slot) {
        int target = world.create();
        rooms.join(target, room);
        rooms.bind(room, slot, target);
        return target;
    }

    int launch(int room, Body body) {
        int entity = world.create();
        flights.launch(entity, room, body);
        return entity;
    }

    int launch(int room, Body body, int lifetime) {
        int entity = world.create();
        flights.launch(entity, room, body, lifetime);
        return entity;
    }

    Body body(int entity) {
        return flights.body(entity, new Body());
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
        }
    }

    long stepsDuring(Runnable action) {
        long before = flights.counters().steps();
        action.run();
        return flights.counters().steps() - before;
    }
}
