package dev.offstage.benchmarks.scene;

import static java.util.Objects.requireNonNull;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.systems.IteratingSystem;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Step;
import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Physics everywhere without Offstage: a plain Artemis system calls the same step function on every resource. */
public final class SteppedFactory extends PlainFactory {
    /** A room, with what each of its sensors stands for: a machine's entity, or a portal's exit. */
    private static final class Place {
        final Layout layout;
        final Box bounds;
        final IntArrayList machines = new IntArrayList();
        final Map<Integer, Exit> portals = new HashMap<>();
        final List<Place> neighbours = new ArrayList<>();

        Place(Layout layout, Box bounds) {
            this.layout = layout;
            this.bounds = bounds;
        }
    }

    private record Exit(String room, Point at) {}

    /** Where and how a machine launches. */
    public static final class Muzzle extends Component {
        final Body body = new Body();

        @Nullable
        Place place;
    }

    /** A resource in the air. */
    public static final class Flying extends PooledComponent {
        final Body body = new Body();

        @Nullable
        Place place;

        int kind;

        @Override
        protected void reset() {}
    }

    private final ComponentMapper<Muzzle> muzzles = world.getMapper(Muzzle.class);
    private final ComponentMapper<Flying> flying = world.getMapper(Flying.class);

    public SteppedFactory(Game game) {
        super(game, new Travel());
        Map<String, Place> places = world.getSystem(Travel.class).places;
        for (RoomPlan room : game.plan().rooms()) {
            Place place = new Place(game.rooms().layout(game.room(room.name()), Layout.class), room.bounds());
            places.put(room.name(), place);
            for (int fixture : game.fixturesIn(game.room(room.name()))) {
                furnish(place, game, fixture);
            }
        }
        places.forEach((name, place) -> {
            for (int neighbour : game.rooms().neighbours(game.room(name))) {
                place.neighbours.add(requireNonNull(places.get(game.rooms().name(neighbour))));
            }
        });
    }

    private void furnish(Place place, Game game, int fixture) {
        ObjectPlan object = game.planOf(fixture);
        if (object.part() instanceof Part.Machine machine) {
            int entity = requireNonNull(twins.get(fixture));
            place.machines.add(entity);
            Point centre = object.shape().centre();
            Point velocity = Point.polar(machine.angle(), machine.speed());
            Muzzle muzzle = muzzles.create(entity);
            muzzle.place = place;
            muzzle.body
                    .at(centre.x(), centre.y())
                    .velocity(velocity.x(), velocity.y())
                    .radius(Resource.RADIUS);
        } else if (object.part() instanceof Part.Portal portal) {
            Point exit = game.planOf(game.entity(ObjectName.of(portal.target())))
                    .shape()
                    .centre();
            place.portals.put(place.machines.size(), new Exit(portal.target().room(), exit));
            place.machines.add(-1);
        }
    }

    @Override
    void launch(int machine, int kind) {
        Muzzle muzzle = muzzles.get(machine);
        Flying resource = flying.create(world.create());
        resource.body.set(muzzle.body);
        resource.place = muzzle.place;
        resource.kind = kind;
    }

    private static final class Travel extends IteratingSystem {
        final Map<String, Place> places = new HashMap<>();
        private final Ballistics ballistics = new Ballistics();
        private final Step step = new Step();
        private ComponentMapper<Flying> flying;
        private ComponentMapper<Worker> workers;
        private long tick;

        Travel() {
            super(Aspect.all(Flying.class));
        }

        @Override
        protected void initialize() {
            flying = world.getMapper(Flying.class);
            workers = world.getMapper(Worker.class);
        }

        @Override
        protected void begin() {
            tick++;
        }

        @Override
        @SuppressWarnings("deprecation") // It reuses one step, as the library does.
        protected void process(int entity) {
            Flying resource = flying.get(entity);
            Place place = requireNonNull(resource.place);
            ballistics.step(place.layout, resource.body, step.begin(tick));
            boolean gone = switch (step.outcome()) {
                case NONE -> false;
                case TOUCHED -> touch(resource, place, step.slot());
                case EXITED -> !cross(resource, place);
                case DESTROYED -> true;
            };
            if (gone) {
                world.delete(entity);
            }
        }

        private boolean touch(Flying resource, Place place, int slot) {
            int machine = place.machines.getInt(slot);
            if (machine >= 0) {
                return offer(workers.get(machine), resource.kind);
            }
            Exit exit = requireNonNull(place.portals.get(slot));
            resource.place = places.get(exit.room());
            resource.body.at(exit.at().x(), exit.at().y());
            return false;
        }

        private static boolean cross(Flying resource, Place from) {
            for (Place to : from.neighbours) {
                double x = resource.body.x + (from.bounds.x() - to.bounds.x());
                double y = resource.body.y + (from.bounds.y() - to.bounds.y());
                if (x >= 0 && x < to.bounds.width() && y >= 0 && y < to.bounds.height()) {
                    resource.body.at(x, y);
                    resource.place = to;
                    return true;
                }
            }
            return false;
        }
    }
}
