package dev.offstage.benchmarks.scene;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Core;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Entities with position, velocity, health, and a JOML vector with an enum. Some, chosen at random, bounce about. */
public final class Crowd {
    private static final float DELTA = 1 / 60f;

    /** In metres. */
    public static final class Position extends Component {
        public float x;
        public float y;
        public float z;
    }

    /** In metres a second. */
    public static final class Velocity extends Component {
        public float x;
        public float y;
        public float z;
    }

    /** Never changes here. */
    public static final class Health extends Component {
        public int points;
        public int most;
    }

    /** What an entity is up to. */
    public enum Stance {
        IDLE,
        ALERT,
        FLEEING
    }

    /** Never changes here. */
    public static final class Bearing extends Component {
        public final Vector3f facing = new Vector3f();
        public Stance stance = Stance.IDLE;
    }

    static final List<Class<? extends Component>> TYPES =
            List.of(Position.class, Velocity.class, Health.class, Bearing.class);

    public final World world;
    public final Timeline timeline;
    final int[] entities;
    private final int[] movers;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Velocity> velocities;
    private final List<ChangeMarks> marks;

    public Crowd(int size, int moving, boolean marked, long maxBytes) {
        Core core = Core.builder()
                .state(state -> TYPES.stream().filter(type -> marked).forEach(state::marked))
                .build();
        History history = History.builder()
                .keepSeconds(Double.POSITIVE_INFINITY)
                .maxBytes(maxBytes)
                .build();
        world = new World(new WorldConfigurationBuilder().with(core, history).build());
        world.setDelta(DELTA);
        timeline = world.getSystem(Timeline.class);
        positions = world.getMapper(Position.class);
        velocities = world.getMapper(Velocity.class);
        Simulation simulation = world.getSystem(Simulation.class);
        marks = marked ? List.of(simulation.marks(Position.class), simulation.marks(Velocity.class)) : List.of();
        Random random = new Random(1);
        entities = IntStream.range(0, size).map(i -> spawn(random)).toArray();
        movers = Arrays.copyOf(IntArrays.shuffle(entities.clone(), random), moving);
        Arrays.sort(movers);
        simulation.on(Phase.MOVEMENT, this::move);
        world.process();
        timeline.record();
    }

    private int spawn(Random random) {
        int entity = world.create();
        Position position = positions.create(entity);
        position.x = random.nextFloat(-1000, 1000);
        position.y = random.nextFloat(0, 100);
        position.z = random.nextFloat(-1000, 1000);
        Velocity velocity = velocities.create(entity);
        velocity.x = random.nextFloat(-10, 10);
        velocity.y = random.nextFloat(-10, 10);
        velocity.z = random.nextFloat(-10, 10);
        Health health = world.getMapper(Health.class).create(entity);
        health.most = 100;
        health.points = random.nextInt(1, 101);
        Bearing bearing = world.getMapper(Bearing.class).create(entity);
        bearing.facing.set(velocity.x, velocity.y, velocity.z).normalize();
        bearing.stance = Stance.values()[random.nextInt(3)];
        return entity;
    }

    private void move() {
        for (int entity : movers) {
            Position position = positions.get(entity);
            Velocity velocity = velocities.get(entity);
            velocity.y = position.y < 0 && velocity.y < 0 ? -velocity.y : velocity.y - 9.81f * DELTA;
            position.x += velocity.x * DELTA;
            position.y += velocity.y * DELTA;
            position.z += velocity.z * DELTA;
            for (int i = 0; i < marks.size(); i++) {
                marks.get(i).mark(entity);
            }
        }
    }

    /** Simulates and records. */
    public Crowd run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        return this;
    }
}
