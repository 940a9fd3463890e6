package dev.offstage.benchmarks.scene;

import static java.util.Objects.requireNonNull;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flight;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Launcher;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated factory on ordinary flights: each resource is an Artemis entity with a component, as in the countdown
 * factory, and machines wait on alarms. One room is real.
 */
public final class EntityFactory implements Baseline {
    /** A machine that takes one ingredient at most, and makes one product at most. */
    public static final class Maker extends Component {
        int takes = -1;
        int makes = -1;
        int stock;
        int capacity;
        int ticks;
        boolean working;

        @Nullable
        Launcher launcher;
    }

    /** A resource on its way. */
    public static final class Item extends PooledComponent {
        int kind;

        @Override
        protected void reset() {}
    }

    private final World world =
            new World(Fidelity.builder().motion(new Ballistics()).build().addTo(new WorldConfiguration()));
    private final Simulation simulation = world.getSystem(Simulation.class);
    private final Rooms rooms = world.getSystem(Rooms.class);
    private final Flights flights = world.getSystem(Flights.class);
    private final ComponentMapper<Maker> makers = world.getMapper(Maker.class);
    private final ComponentMapper<Item> items = world.getMapper(Item.class);
    private final Archetype flying =
            new ArchetypeBuilder().add(Item.class).add(Flight.class).build(world);
    private final Alarm done = simulation.alarm("done", this::finish);
    private final List<String> kinds = new ArrayList<>();
    private final long[] produced = new long[64];

    public EntityFactory(Game game) {
        for (RoomPlan plan : game.plan().rooms()) {
            int room = rooms.create(plan.name(), game.rooms().layout(game.room(plan.name()), Layout.class));
            Box bounds = plan.bounds();
            rooms.place(room, bounds.x(), bounds.y(), bounds.width(), bounds.height());
        }
        game.plan().rooms().forEach(plan -> furnish(game, plan.name()));
        rooms.focus(rooms.all()[0]);
        simulation.readAhead(Maker.class);
        flights.onArrival(this::arrived);
    }

    @Override
    public void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
        }
    }

    @Override
    public long produced(String resource) {
        return produced[kind(resource)];
    }

    private void furnish(Game game, String name) {
        int room = rooms.find(name);
        int slot = 0;
        for (int fixture : game.fixturesIn(game.room(name))) {
            ObjectPlan object = game.planOf(fixture);
            if (object.part() instanceof Part.Machine machine) {
                rooms.bind(room, slot++, add(room, machine, object.shape().centre()));
            } else if (object.part() instanceof Part.Portal portal) {
                Point exit = game.planOf(game.entity(ObjectName.of(portal.target())))
                        .shape()
                        .centre();
                rooms.portal(room, slot++, rooms.find(portal.target().room()), exit.x(), exit.y(), portal.turn());
            }
        }
    }

    private int add(int room, Part.Machine machine, Point centre) {
        int entity = world.create();
        Maker maker = makers.create(entity);
        machine.recipe().inputs().forEach(term -> maker.takes = kind(term.resource()));
        machine.recipe().outputs().forEach(term -> maker.makes = kind(term.resource()));
        maker.capacity = machine.capacity();
        maker.ticks = machine.ticks();
        Point velocity = Point.polar(machine.angle(), machine.speed());
        Body shot = new Body().at(centre.x(), centre.y()).velocity(velocity.x(), velocity.y());
        maker.launcher = flights.launcher(room, shot.radius(Resource.RADIUS), Resource.LIFETIME_TICKS);
        start(entity, maker);
        return entity;
    }

    private int kind(String name) {
        if (!kinds.contains(name)) {
            kinds.add(name);
        }
        return kinds.indexOf(name);
    }

    private void arrived(Arrival arrival) {
        if (arrival.kind() != Arrival.Kind.SENSOR) {
            return;
        }
        Maker maker = makers.get(arrival.recipient());
        if (maker.takes == items.get(arrival.entity()).kind && maker.stock < maker.capacity) {
            maker.stock++;
            world.delete(arrival.entity());
            if (!maker.working) {
                start(arrival.recipient(), maker);
            }
        }
    }

    private void finish(int entity) {
        Maker maker = makers.get(entity);
        if (maker.makes >= 0) {
            produced[maker.makes]++;
            int item = world.create(flying);
            items.get(item).kind = maker.makes;
            flights.launch(item, requireNonNull(maker.launcher));
        }
        start(entity, maker);
    }

    private void start(int entity, Maker maker) {
        maker.working = maker.takes < 0 || maker.stock > 0;
        if (maker.working) {
            maker.stock -= maker.takes < 0 ? 0 : 1;
            done.set(entity, simulation.tick() + maker.ticks);
        }
    }
}
