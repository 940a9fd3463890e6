package example;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;

/** The game's logic, written once for every level: a cannon fires at a basket twice a second. */
public final class Cannon extends BaseSystem {
    public static final class Basket extends Component {
        public int balls;
    }

    private Simulation simulation;
    private Rooms rooms;
    private Flights flights;
    ComponentMapper<Basket> baskets;
    int yard;
    int basket;

    @Override
    protected void initialize() {
        Shape hoop = Shape.rectangle(230, 400, 60, 20);
        yard = rooms.create("yard", Layout.builder(640, 480).gravity(0, 600).sensor(0, hoop).build());
        basket = world.create();
        baskets.create(basket);
        rooms.bind(yard, 0, basket);
        flights.onArrival(arrival -> {
            if (arrival.recipient() == basket) {
                baskets.get(basket).balls++;
                world.delete(arrival.entity()); // Taken. Doing nothing would let it fly on.
            }
        });
    }

    @Override
    protected void processSystem() {
        if (simulation.tick() % 30 == 0) {
            flights.launch(world.create(), yard, new Body().at(100, 400).aim(-45, 300).radius(4));
        }
    }
}
