package dev.offstage.benchmarks.scene;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.systems.IteratingSystem;
import dev.offstage.fidelity.Prediction;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;

/**
 * Countdowns in naive Artemis: each machine knows where its product lands, and each resource is an entity that a system
 * counts down. It is what a game is likely to have, and {@link HandFactory}'s subclasses are what it could have.
 */
public final class CountdownFactory extends PlainFactory {
    /** Where a machine's product lands, worked out beforehand. */
    public static final class Route extends Component {
        int recipient;
        int ticks;
    }

    /** A resource on its way. */
    public static final class Parcel extends PooledComponent {
        int kind;
        int recipient;
        int ticksLeft;

        @Override
        protected void reset() {}
    }

    private final ComponentMapper<Route> routes = world.getMapper(Route.class);
    private final ComponentMapper<Parcel> parcels = world.getMapper(Parcel.class);

    public CountdownFactory(Game game) {
        super(game, new Travel());
        twins.forEach((fixture, entity) -> {
            Part.Machine machine = (Part.Machine) game.planOf(fixture).part();
            for (Recipe.Term product : machine.recipe().outputs()) {
                Prediction landing = game.predict(fixture, machine.angle(), machine.speed(), product.resource());
                Route route = routes.create(entity);
                route.recipient = twins.getOrDefault(landing.recipient(), -1);
                route.ticks = landing.ticks();
            }
        });
    }

    @Override
    void launch(int machine, int kind) {
        Route route = routes.get(machine);
        Parcel parcel = parcels.create(world.create());
        parcel.kind = kind;
        parcel.recipient = route.recipient;
        parcel.ticksLeft = route.ticks;
    }

    private static final class Travel extends IteratingSystem {
        private ComponentMapper<Parcel> parcels;
        private ComponentMapper<Worker> workers;

        Travel() {
            super(Aspect.all(Parcel.class));
        }

        @Override
        protected void initialize() {
            parcels = world.getMapper(Parcel.class);
            workers = world.getMapper(Worker.class);
        }

        @Override
        protected void process(int entity) {
            Parcel parcel = parcels.get(entity);
            if (--parcel.ticksLeft == 0) {
                if (parcel.recipient >= 0) {
                    offer(workers.get(parcel.recipient), parcel.kind);
                }
                world.delete(entity);
            }
        }
    }
}
