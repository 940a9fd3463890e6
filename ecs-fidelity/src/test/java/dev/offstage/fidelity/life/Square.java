package dev.offstage.fidelity.life;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.ArtemisPlugin;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Meeting;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.fidelity.walking.WalkEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector2d;

/** A world of open rooms, 20 tiles of size 1 a side, and a log of all that its walkers and meetings tell, for directed tests. */
final class Square {
    static final TileGrid OPEN = TileGrid.of(1, 20, 20, (column, row) -> 1);

    public static final class Person extends Component {}

    final World world;
    final Simulation simulation;
    final Rooms rooms;
    final Flights flights;
    final Walkers walkers;
    final Meetings meetings;
    final List<String> log = new ArrayList<>();
    private final Map<Integer, String> names = new HashMap<>();

    Square(Level level) {
        this(level, Fidelity.builder());
    }

    Square(Level level, Fidelity.Builder fidelity, ArtemisPlugin... more) {
        world = new World(new WorldConfigurationBuilder()
                .with(fidelity.build())
                .with(more)
                .build());
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        flights = world.getSystem(Flights.class);
        walkers = world.getSystem(Walkers.class);
        meetings = world.getSystem(Meetings.class);
        rooms.pinAll(level);
        for (WalkEvent event : WalkEvent.values()) {
            walkers.on(event, entity -> log.add(simulation.tick() + " " + names.get(entity) + " " + event));
        }
    }

    static Vector2d at(double x, double y) {
        return new Vector2d(x, y);
    }

    int room(String name) {
        return rooms.create(name, OPEN);
    }

    /** A door from the right edge of one room to the left edge of the other. */
    int door(int left, int right, double y) {
        return walkers.door(left, at(20, y), right, at(0, y));
    }

    int named(String name) {
        int entity = world.create();
        world.getMapper(Person.class).create(entity);
        names.put(entity, name);
        return entity;
    }

    int person(String name, int room, double x, double y) {
        int entity = named(name);
        walkers.put(entity, room, at(x, y));
        return entity;
    }

    Meeting people(double radius) {
        return meetings.between("people", Aspect.all(Person.class), Aspect.all(Person.class), radius)
                .onMeet((a, b) -> log.add(simulation.tick() + " " + names.get(a) + " meets " + names.get(b)))
                .onPart((a, b) -> log.add(simulation.tick() + " " + names.get(a) + " leaves " + names.get(b)));
    }

    /** The lines of the log about meetings. */
    List<String> met() {
        return log.stream().filter(line -> line.matches(".* (meets|leaves) .*")).toList();
    }

    Vector2d position(int entity) {
        return walkers.position(entity, new Vector2d());
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
        }
    }

    static int[] array(IntBag bag) {
        return Arrays.copyOf(bag.getData(), bag.size());
    }

    static void refused(Runnable call, String message) {
        assertThatThrownBy(call::run).isInstanceOf(OffstageException.class).hasMessageContaining(message);
    }
}
