package dev.offstage.benchmarks.scene;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.Arrays;
import java.util.Random;

/**
 * An island game with no change marks. A system holds the map: three grids of numbers, and one of references to ten types of
 * tile. On each tick a few of the 3,600 creatures take a step, and one of them changes the ground.
 */
@SuppressWarnings("NullAway.Init")
public final class Island extends BaseSystem {
    private static final int SIZE = 1024;
    private static final int CREATURES = 3600;
    private static final int STEPS_PER_TICK = 4;

    /** One type of ground. It is an ordinary mutable class, as games write it. */
    public static final class Tile {
        String name = "";
        float cost;
    }

    /** In tiles. */
    public static final class Position extends Component {
        int x;
        int y;
    }

    /** What lives on the island. */
    public static final class Creature extends Component {
        int health = 100;
        float tiredness;
    }

    private final Tile[] tiles = new Tile[10];
    private final Tile[][] terrain = new Tile[SIZE][SIZE];
    private final int[][] obstacles = new int[SIZE][SIZE];
    private final int[][] items = new int[SIZE][SIZE];
    private final float[][] heights = new float[SIZE][SIZE];
    private int firstCreature;
    private Simulation simulation;
    private ComponentMapper<Position> positions;
    private ComponentMapper<Creature> creatures;

    private Island() {}

    /** Builds an island with default history, and records its first tick. */
    public static Island create() {
        Island island = new Island();
        World world = new World(
                new WorldConfigurationBuilder().with(new History()).with(island).build());
        world.setDelta(1 / 60f);
        world.process();
        island.timeline().record();
        return island;
    }

    public Timeline timeline() {
        return world.getSystem(Timeline.class);
    }

    /** Runs a tick without recording it. */
    public void simulate() {
        world.process();
    }

    /** Returns a copy of the four grids, to compare them with. */
    public Grids copyGrids() {
        return new Grids(this);
    }

    /** A copy of the grids as they were. */
    public static final class Grids {
        private final Island island;
        private final Tile[][] terrain;
        private final int[][] obstacles;
        private final int[][] items;
        private final float[][] heights;

        private Grids(Island island) {
            this.island = island;
            terrain = Arrays.stream(island.terrain).map(Tile[]::clone).toArray(Tile[][]::new);
            obstacles = Arrays.stream(island.obstacles).map(int[]::clone).toArray(int[][]::new);
            items = Arrays.stream(island.items).map(int[]::clone).toArray(int[][]::new);
            heights = Arrays.stream(island.heights).map(float[]::clone).toArray(float[][]::new);
        }

        /** Whether the island's are the same still. It reads every row. */
        public boolean areUnchanged() {
            boolean equal = true;
            for (int y = 0; y < SIZE; y++) {
                equal &= Arrays.equals(terrain[y], island.terrain[y]);
                equal &= Arrays.equals(obstacles[y], island.obstacles[y]);
                equal &= Arrays.equals(items[y], island.items[y]);
                equal &= Arrays.equals(heights[y], island.heights[y]);
            }
            return equal;
        }
    }

    @Override
    protected void initialize() {
        Random random = new Random(1);
        for (int i = 0; i < tiles.length; i++) {
            tiles[i] = new Tile();
            tiles[i].name = "ground " + i;
            tiles[i].cost = 1 + i / 4f;
        }
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                terrain[y][x] = tiles[random.nextInt(tiles.length)];
                obstacles[y][x] = random.nextInt(8) == 0 ? 1 : 0;
                items[y][x] = random.nextInt(50) == 0 ? random.nextInt(20) : 0;
                heights[y][x] = random.nextFloat();
            }
        }
        for (int i = 0; i < CREATURES; i++) {
            int entity = world.create();
            firstCreature = i == 0 ? entity : firstCreature;
            creatures.create(entity);
            positions.create(entity).x = random.nextInt(SIZE);
            positions.get(entity).y = random.nextInt(SIZE);
        }
    }

    @Override
    protected void processSystem() {
        for (int i = 0; i < STEPS_PER_TICK; i++) {
            int entity = firstCreature + roll(i, CREATURES);
            Position at = positions.get(entity);
            obstacles[at.y][at.x] = 0;
            at.x = Math.floorMod(at.x + roll(entity, 3) - 1, SIZE);
            at.y = Math.floorMod(at.y + roll(-entity, 3) - 1, SIZE);
            obstacles[at.y][at.x] = entity;
            creatures.get(entity).tiredness += terrain[at.y][at.x].cost;
            if (i == 0) {
                creatures.get(entity).health += items[at.y][at.x];
                items[at.y][at.x] = roll(entity, 20);
                heights[at.y][at.x] -= 0.125f;
                terrain[at.y][at.x] = tiles[roll(entity, tiles.length)];
            }
        }
    }

    private int roll(int key, int sides) {
        return simulation.dice().roll(key, simulation.tick(), sides);
    }
}
