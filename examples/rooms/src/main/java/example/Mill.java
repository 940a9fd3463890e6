package example;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Facet;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Launcher;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Levels;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;

/** A mill throws sacks of flour into its store, as light flights from a launcher. A sack's cargo is its weight. */
public final class Mill extends BaseSystem {
    public static final class Store extends Component {
        public Launcher chute;
        public long kilograms;
    }

    public static final class Sprite extends Component {
        public long size;
    }

    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    private Alarm ground;
    ComponentMapper<Store> stores;
    ComponentMapper<Sprite> sprites;
    int mill;

    World buildWorld() {
        Facet sacks = Facet.ofLight(Levels.only(Level.REAL), weight -> true, Sprite.class)
                .onAttach(sack -> sprites.get(sack).size = flights.cargo(sack));
        Fidelity fidelity = Fidelity.builder().motion(new Ballistics()).facet(sacks).build();
        return new World(new WorldConfigurationBuilder().with(fidelity).with(this).build());
    }

    @Override
    protected void initialize() {
        Shape hatch = Shape.rectangle(230, 400, 60, 20);
        int room = rooms.create("mill", Layout.builder(640, 480).gravity(0, 600).sensor(0, hatch).build());
        mill = world.create();
        rooms.bind(room, 0, mill);

        stores.create(mill).chute = flights.launcher(room, new Body().at(100, 400).aim(-45, 300).radius(4), 600);
        ground = simulation.alarm("ground", entity -> {
            flights.launchLight(stores.get(entity).chute, 25);
            ground.set(entity, simulation.tick() + 30);
        });
        flights.onArrival(arrival -> {
            if (arrival.recipient() == mill) {
                stores.get(mill).kilograms += arrival.cargo();
                world.delete(arrival.entity());
            }
        });
        ground.set(mill, 30);
    }

    @Override
    protected void processSystem() {}
}
