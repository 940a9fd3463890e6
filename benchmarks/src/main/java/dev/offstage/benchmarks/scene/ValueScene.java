package dev.offstage.benchmarks.scene;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.Bag;
import dev.offstage.core.Simulation;
import dev.offstage.core.ValueMarks;
import dev.offstage.core.state.Derived;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small games that change little inside values that are large or nested, or that keep replacing them. */
public enum ValueScene {
    /** Entities with a timer in a field, and another that is three objects deep. */
    TIMERS(ValueScene::timers),
    /** One write a tick to a tracked array of a million. */
    ARRAY(ValueScene::array),
    /** Five writes a tick to a tracked grid. */
    GRID(world -> grid(world, false)),
    MARKED_GRID(world -> grid(world, true)),
    /** An item of a long list is changed, inserted or removed. */
    LIST(ValueScene::list),
    /** An item joins a long queue as another leaves it. */
    QUEUE(ValueScene::queue),
    /** An entry of a large map is changed, added or removed. */
    MAP(ValueScene::map),
    /** A value with a large derived field, and a list with a large capacity, are replaced on every tick. */
    REPLACED(ValueScene::replaced);

    public static final int TIMER_COUNT = 70;
    public static final int GRID_SIDE = 1024;
    public static final int GRID_WRITES = 5;
    private static final int ITEMS = 100_000;

    /** A world with history at its defaults, and what a tick does to it. */
    public record Game(World world, Timeline timeline, Runnable change) {
        public void simulate() {
            change.run();
            world.process();
        }

        /** Simulates and records. */
        public Game run(int ticks) {
            for (int i = 0; i < ticks; i++) {
                simulate();
                timeline.record();
            }
            return this;
        }
    }

    /** A step of a tree of tweens. */
    static final class Tween {
        final Bag<Tween> children = new Bag<>(4);
        boolean done;
        float elapsed;
    }

    /** Its timer is in the first child of its first child. */
    public static final class Nested extends Component {
        final Tween root = new Tween();
    }

    /** Its timer is a field. */
    public static final class Flat extends Component {
        float elapsed;
    }

    /** Holds whatever a scene changes. */
    public static final class Holder extends Component {
        @Nullable
        Object value;
    }

    static final class Item {
        int count;
    }

    static final class Route {
        final int[] points = new int[4];
        final List<String> visited = new ArrayList<>(10_000);

        @Derived
        final float[] mesh = new float[10_000];
    }

    @SuppressWarnings("ImmutableEnumChecker") // it captures nothing
    private final Function<World, Runnable> setUp;

    ValueScene(Function<World, Runnable> setUp) {
        this.setUp = setUp;
    }

    /** With its first tick recorded. */
    public Game start() {
        World world = new World(new WorldConfigurationBuilder()
                .with(History.builder().onShortfall(unused -> {}).build())
                .build());
        world.setDelta(1 / 60f);
        return new Game(world, world.getSystem(Timeline.class), setUp.apply(world)).run(1);
    }

    private static Runnable timers(World world) {
        List<Tween> leaves = new ArrayList<>();
        List<Flat> flats = new ArrayList<>();
        for (int i = 0; i < TIMER_COUNT; i++) {
            int entity = world.create();
            Tween middle = new Tween();
            world.getMapper(Nested.class).create(entity).root.children.add(middle);
            middle.children.add(new Tween());
            middle.children.add(new Tween());
            leaves.add(middle.children.get(0));
            flats.add(world.getMapper(Flat.class).create(entity));
        }
        return () -> {
            leaves.forEach(leaf -> leaf.elapsed += world.delta);
            flats.forEach(flat -> flat.elapsed += world.delta);
        };
    }

    private static Runnable array(World world) {
        Random random = new Random(1);
        int[] array = random.ints(1_000_000).toArray();
        world.getSystem(Simulation.class).state().track("array", array);
        return () -> array[random.nextInt(array.length)] = random.nextInt();
    }

    /** The grid that both of its scenes start with. */
    public static int[][] tiles() {
        Random random = new Random(1);
        return Stream.generate(() -> random.ints(GRID_SIDE).toArray())
                .limit(GRID_SIDE)
                .toArray(int[][]::new);
    }

    private static Runnable grid(World world, boolean marked) {
        Random random = new Random(2);
        int[][] tiles = tiles();
        Simulation simulation = world.getSystem(Simulation.class);
        simulation.state().track("tiles", tiles);
        if (marked) {
            simulation.state().marked("tiles");
        }
        ValueMarks marks = marked ? simulation.marks("tiles") : null;
        return () -> {
            for (int i = 0; i < GRID_WRITES; i++) {
                int[] row = tiles[random.nextInt(GRID_SIDE)];
                int x = random.nextInt(GRID_SIDE);
                row[x] = random.nextInt();
                if (marks != null) {
                    marks.mark(row, x);
                }
            }
        };
    }

    private static <T> T held(World world, T value) {
        world.getMapper(Holder.class).create(world.create()).value = value;
        return value;
    }

    private static Runnable list(World world) {
        Random random = new Random(1);
        List<Item> list = held(world, new ArrayList<>());
        Stream.generate(Item::new).limit(ITEMS).forEach(list::add);
        return () -> {
            int at = random.nextInt(list.size());
            switch (random.nextInt(3)) {
                case 0 -> list.get(at).count++;
                case 1 -> list.add(at, new Item());
                default -> list.remove(at);
            }
        };
    }

    private static Runnable queue(World world) {
        Deque<Item> queue = held(world, new ArrayDeque<>());
        Stream.generate(Item::new).limit(ITEMS).forEach(queue::add);
        return () -> {
            queue.remove();
            queue.add(new Item());
        };
    }

    private static Runnable map(World world) {
        Random random = new Random(1);
        Map<Integer, Item> map = held(world, new HashMap<>());
        IntStream.range(0, ITEMS).forEach(i -> map.put(2 * i, new Item()));
        return () -> {
            int key = random.nextInt(2 * ITEMS);
            Item item = map.get(key);
            if (item == null) {
                map.put(key, new Item());
            } else if (random.nextBoolean()) {
                item.count++;
            } else {
                map.remove(key);
            }
        };
    }

    private static Runnable replaced(World world) {
        Holder holder = world.getMapper(Holder.class).create(world.create());
        return () -> holder.value = new Route();
    }
}
