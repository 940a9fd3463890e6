package dev.offstage.architecture;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Edit;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Launcher;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.history.save.Saves;
import org.joml.Vector2d;

/** A game with every kind of fidelity's logical state. The sample files are of it, so change nothing. */
final class Courtyard extends BaseSystem {
    static final Saves SAVES = Saves.builder("courtyard").build();

    public static class Villager extends Component {
        int greetings;
    }

    public static class Well extends Component {
        Launcher spout;
    }

    record Send(int villager, int room, int column) implements Edit {
        @Override
        public void apply(World world) {
            world.getSystem(Walkers.class).send(villager, room, FLOOR.centre(column, 1), 0.05);
        }
    }

    private static final TileGrid FLOOR = TileGrid.parse(1, "..#.\n....\n");

    Simulation simulation;
    private Rooms rooms;
    private Walkers walkers;
    private Flights flights;
    private Meetings meetings;
    private ComponentMapper<Villager> villagers;
    private ComponentMapper<Well> wells;
    private int yard;
    private int hall;
    private int first;
    private int well;

    static Courtyard build() {
        Courtyard courtyard = new Courtyard();
        new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder()
                        .motion(new Ballistics())
                        .motion("thrown", new Ballistics())
                        .build())
                .with(courtyard)
                .build());
        return courtyard;
    }

    World world() {
        return world;
    }

    @Override
    protected void initialize() {
        Layout walls = Layout.builder(4, 2)
                .mirror(Shape.rectangle(3.5, 0, 0.5, 2), 1)
                .mirror(Shape.rectangle(0, 0, 0.2, 2), 1)
                .sensor(0, Shape.circle(2, 0.2, 0.1))
                .build();
        yard = rooms.create("yard", FLOOR, walls);
        hall = rooms.create("hall", FLOOR, walls);
        rooms.portal(yard, 0, hall, 1, 1, 0);
        walkers.door(yard, new Vector2d(4, 1.5), hall, new Vector2d(0, 1.5));
        meetings.between("greet", Aspect.all(Villager.class), Aspect.all(Villager.class), 0.8)
                .onMeet((a, b) -> villagers.get(a).greetings++);
        Gauge thirst = simulation.gauge("thirst", 0, 1000);
        for (int i = 0; i < 3; i++) {
            int villager = world.create();
            first = i == 0 ? villager : first;
            villagers.create(villager);
            walkers.put(villager, yard, FLOOR.centre(i / 2, 1));
            thirst.set(villager, i);
            thirst.setRate(villager, 2);
        }
        well = world.create();
        Body water = new Body();
        water.x = 1;
        water.y = 1;
        water.vx = 0.03;
        wells.create(well).spout = flights.launcher(yard, water, 90);
        flights.using("thrown").launch(world.create(), hall, water);
    }

    @Override
    protected void processSystem() {
        if (simulation.tick() % 25 == 0) {
            flights.launchLight(wells.get(well).spout, simulation.tick());
        }
    }

    /** Runs on to a tick, with the same input whenever it is played. */
    Courtyard playTo(long tick) {
        while (simulation.tick() < tick) {
            if (simulation.tick() % 100 == 10) {
                simulation.input().submit(new Send(first + 2, simulation.tick() == 10 ? hall : yard, 1));
            }
            world.process();
        }
        return this;
    }
}
