package dev.offstage.fidelity;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A world with ballistics, and a log of every arrival, for directed tests. */
final class Range {
    static final long CARGO = 0xCAFE_0000_0007L;

    final World world;
    final Simulation simulation;
    final Rooms rooms;
    final Flights flights;
    final List<String> log = new ArrayList<>();

    private final Way way;

    /** Equal shots share a launcher, as those of one machine do. */
    private final Map<Launcher, Launcher> launchers = new HashMap<>();

    Range() {
        this(Way.ORDINARY);
    }

    Range(Way way) {
        this(way, Fidelity.builder());
    }

    Range(Fidelity.Builder fidelity) {
        this(Way.ORDINARY, fidelity);
    }

    Range(Way way, Fidelity.Builder fidelity, ArtemisPlugin... more) {
        this.way = way;
        world = new World(new WorldConfigurationBuilder()
                .with(fidelity.motion(new Ballistics()).build())
                .with(more)
                .build());
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        flights.onArrival(arrival -> log.add(simulation.tick() + " " + arrival.kind()));
    }

    static Range at(Level level) {
        return at(level, Way.ORDINARY);
    }

    static Range at(Level level, Way way) {
        Range range = new Range(way);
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
        return launch(way, room, body, 0);
    }

    int launch(int room, Body body, int lifetime) {
        return launch(way, room, body, lifetime);
    }

    /** A lifetime of 0 is none. */
    int launch(Way how, int room, Body body, int lifetime) {
        if (how == Way.LIGHT) {
            return flights.launchLight(room, body, lifetime == 0 ? Integer.MAX_VALUE : lifetime, CARGO);
        } else if (how == Way.LIGHT_FROM_A_LAUNCHER) {
            return flights.launchLight(launcher(room, body, lifetime), CARGO);
        }
        int entity = world.create();
        if (how == Way.ORDINARY_FROM_A_LAUNCHER) {
            flights.launch(entity, launcher(room, body, lifetime));
        } else if (lifetime == 0) {
            flights.launch(entity, room, body);
        } else {
            flights.launch(entity, room, body, lifetime);
        }
        return entity;
    }

    private Launcher launcher(int room, Body body, int lifetime) {
        return launchers.computeIfAbsent(
                lifetime == 0 ? flights.launcher(room, body) : flights.launcher(room, body, lifetime), same -> same);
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
