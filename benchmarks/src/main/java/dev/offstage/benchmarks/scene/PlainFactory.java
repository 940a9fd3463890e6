package dev.offstage.benchmarks.scene;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.systems.IteratingSystem;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The generated factory on plain Artemis, the usual way: every machine counts down on every tick. Subclasses say how
 * resources travel. Each machine there takes one ingredient at most and makes one product at most, which this relies on.
 */
public abstract class PlainFactory implements Baseline {
    /** A machine, all in one component. */
    public static final class Worker extends Component {
        int takes = -1;
        int makes = -1;
        int stock;
        int capacity;
        int ticks;
        int ticksLeft;
    }

    final World world;
    final ComponentMapper<Worker> workers;

    /** This world's entity for each machine of the game that it copies. */
    final Map<Integer, Integer> twins = new LinkedHashMap<>();

    private final List<String> kinds = new ArrayList<>();
    private final long[] produced = new long[64];

    /** Resources travel before machines work, as in Kinematic. */
    PlainFactory(Game game, BaseSystem travel) {
        world = new World(new WorldConfiguration().setSystem(travel).setSystem(new Work()));
        workers = world.getMapper(Worker.class);
        for (RoomPlan room : game.plan().rooms()) {
            for (int fixture : game.fixturesIn(game.room(room.name()))) {
                if (game.planOf(fixture).part() instanceof Part.Machine machine) {
                    twins.put(fixture, add(machine));
                }
            }
        }
    }

    private int add(Part.Machine machine) {
        int entity = world.create();
        Worker worker = workers.create(entity);
        machine.recipe().inputs().forEach(term -> worker.takes = kind(term.resource()));
        machine.recipe().outputs().forEach(term -> worker.makes = kind(term.resource()));
        worker.capacity = machine.capacity();
        worker.ticks = machine.ticks();
        start(worker, worker.ticks);
        return entity;
    }

    private int kind(String name) {
        if (!kinds.contains(name)) {
            kinds.add(name);
        }
        return kinds.indexOf(name);
    }

    abstract void launch(int machine, int kind);

    /** Whether the machine took the resource. */
    static boolean offer(Worker worker, int kind) {
        if (worker.takes != kind || worker.stock >= worker.capacity) {
            return false;
        }
        worker.stock++;
        if (worker.ticksLeft == 0) {
            start(worker, worker.ticks + 1); // it counts down once more in this very tick
        }
        return true;
    }

    private static void start(Worker worker, int ticks) {
        if (worker.takes < 0) {
            worker.ticksLeft = ticks;
        } else if (worker.stock > 0) {
            worker.stock--;
            worker.ticksLeft = ticks;
        }
    }

    @Override
    public final void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
        }
    }

    @Override
    public final long produced(String resource) {
        return produced[kind(resource)];
    }

    private final class Work extends IteratingSystem {
        Work() {
            super(Aspect.all(Worker.class));
        }

        @Override
        protected void process(int entity) {
            Worker worker = workers.get(entity);
            if (worker.ticksLeft > 0 && --worker.ticksLeft == 0) {
                if (worker.makes >= 0) {
                    produced[worker.makes]++;
                    launch(entity, worker.makes);
                }
                start(worker, worker.ticks);
            }
        }
    }
}
