package dev.offstage.inspector;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Alarm;
import dev.offstage.core.Edit;
import dev.offstage.core.Gauge;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Meetings;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.fidelity.walking.WalkEvent;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import org.joml.Vector2d;

/** Every hundred ticks a wolf leaves the woods for the yard, where the guard kills it. The guard throws a stone each time. */
final class Village extends BaseSystem {
    static final long YARD = 1;
    static final long WOODS = 2;
    static final long GUARD = 4;
    static final long FIRST_WOLF = 5;

    public static final class Guard extends Component {
        int hp = 100;
        int[] notches = new int[250];
    }

    public static final class Wolf extends Component {}

    record Heal(int hp) implements Edit {
        @Override
        public void apply(World world) {
            world.getSystem(Village.class).guard().hp += hp;
        }
    }

    private Simulation simulation;
    private Rooms rooms;
    private Walkers walkers;
    private Flights flights;
    private Meetings meetings;
    private ComponentMapper<Guard> guards;
    private ComponentMapper<Wolf> wolves;
    private Alarm howl;

    static WorldConfigurationBuilder configuration(History history) {
        return new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion(new Ballistics()).build(), history)
                .with(new Village());
    }

    static World world(History history) {
        return new World(configuration(history).build());
    }

    static void play(World world, int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            world.getSystem(Timeline.class).record();
        }
    }

    @Override
    protected void initialize() {
        TileGrid open = TileGrid.of(1, 4, 3, (column, row) -> 1);
        int yard = rooms.create("yard", open, Layout.builder(4, 3).build());
        int woods = rooms.create("woods", open);
        walkers.door(yard, new Vector2d(4, 1.5), woods, new Vector2d(0, 1.5));
        int guard = world.create();
        guards.create(guard);
        walkers.put(guard, yard, new Vector2d(1.5, 1.5));
        Gauge fatigue = simulation.gauge("fatigue", 0, 10_000).onRise(250, tired -> guard().hp -= 5);
        fatigue.set(guard, 0);
        fatigue.setRate(guard, 1);

        howl = simulation.alarm("howl", room -> {
            int wolf = world.create();
            wolves.create(wolf);
            walkers.put(wolf, woods, new Vector2d(1.5, 1.5));
            walkers.send(wolf, yard, new Vector2d(0.5, 1.5), 0.125);
            howl.set(woods, simulation.tick() + 100);
        });
        howl.set(woods, 10);
        walkers.on(
                WalkEvent.ENTERED,
                wolf -> flights.launchLight(yard, new Body().at(1, 1).aim(10, 3), 20, 7));
        meetings.between("fight", Aspect.all(Guard.class), Aspect.all(Wolf.class), 0.5)
                .onMeet((winner, wolf) -> {
                    guard().hp -= 10;
                    world.delete(wolf);
                });
        simulation.sleeps(this);
    }

    Guard guard() {
        return guards.get(simulation.entity(GUARD));
    }

    @Override
    protected void processSystem() {}
}
