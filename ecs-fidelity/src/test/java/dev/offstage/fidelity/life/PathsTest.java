package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.PathFinder;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.junit.jupiter.api.Test;

class PathsTest {
    private static final int ROOMS = 5;
    private static final int SIDE = 7;
    private static final double SPEED = 1e-5;

    /** Rooms of random tiles, with doors between random tiles, and the plainest search over all their tiles at once. */
    private static final class Maze {
        final Square square = new Square(Level.ABSTRACT);
        final TileGrid[] floors = new TileGrid[ROOMS];
        final int[] rooms = new int[ROOMS];

        /** Each door's entity, and its two tiles. */
        final List<int[]> doors = new ArrayList<>();

        final Random random;

        Maze(long seed) {
            random = new Random(seed);
            for (int i = 0; i < ROOMS; i++) {
                floors[i] =
                        TileGrid.of(2, SIDE, SIDE, (column, row) -> random.nextInt(3) == 0 ? random.nextInt(2) * 4 : 1);
                rooms[i] = square.rooms.create("room" + i, floors[i]);
            }
            for (int i = 0; i < 10; i++) {
                int from = freeTile();
                int to = freeTile();
                doors.add(new int[] {square.walkers.door(room(from), centre(from), room(to), centre(to)), from, to});
            }
        }

        int freeTile() {
            return random.ints(0, ROOMS * SIDE * SIDE)
                    .filter(tile -> cost(tile, 0, 0) > 0)
                    .findFirst()
                    .orElseThrow();
        }

        int room(int tile) {
            return rooms[tile / (SIDE * SIDE)];
        }

        Vector2d centre(int tile) {
            return floors[0].centre(tile % SIDE, tile / SIDE % SIDE);
        }

        int cost(int tile, int dx, int dy) {
            int x = tile % SIDE + dx;
            int y = tile / SIDE % SIDE + dy;
            return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? 0 : floors[tile / (SIDE * SIDE)].cost(x, y);
        }

        void edit() {
            int door = doors.get(random.nextInt(doors.size()))[0];
            int i = random.nextInt(ROOMS);
            int kind = random.nextInt(3);
            if (kind == 0) {
                square.walkers.setOpen(door, !square.walkers.isOpen(door));
            } else if (kind == 1) {
                DoorRule rule = DoorRule.NONE.withCost(random.nextInt(3)).withDelay(100_000 * random.nextInt(3));
                square.walkers.setRule(
                        door,
                        List.of(rule, rule.oneWay(), rule.oneWayBack(), rule.lockedTo(0), rule.lockedTo(1))
                                .get(random.nextInt(5)));
            } else {
                floors[i] = floors[i].with(random.nextInt(SIDE), random.nextInt(SIDE), random.nextInt(3));
                square.rooms.setLayout(rooms[i], floors[i]);
            }
        }

        /** Lowers every tile's effort through each of its neighbours until none falls any more. */
        double[] effortsFrom(int start, long key) {
            double[] efforts = new double[ROOMS * SIDE * SIDE];
            Arrays.fill(efforts, Double.POSITIVE_INFINITY);
            efforts[start] = 0;
            for (double[] before = {}; !Arrays.equals(before, efforts); ) {
                before = efforts.clone();
                for (int tile = 0; tile < efforts.length; tile++) {
                    for (int step = 0; step < 9 && efforts[tile] < Double.POSITIVE_INFINITY; step++) {
                        int dx = step % 3 - 1;
                        int dy = step / 3 - 1;
                        if (cost(tile, dx, dy) > 0 && cost(tile, dx, 0) > 0 && cost(tile, 0, dy) > 0) {
                            double effort = Math.sqrt(dx * dx + dy * dy) * (cost(tile, 0, 0) + cost(tile, dx, dy));
                            efforts[tile + dy * SIDE + dx] =
                                    Math.min(efforts[tile + dy * SIDE + dx], efforts[tile] + effort);
                        }
                    }
                }
                for (int[] door : doors) {
                    if (square.walkers.isOpen(door[0]) && cost(door[1], 0, 0) > 0 && cost(door[2], 0, 0) > 0) {
                        DoorRule rule = square.walkers.rule(door[0]);
                        for (int from = 1; from <= 2; from++) {
                            if (rule.admits(from == 1, key)) {
                                double through = efforts[door[from]] + rule.cost() + rule.delay() * SPEED;
                                efforts[door[3 - from]] = Math.min(efforts[door[3 - from]], through);
                            }
                        }
                    }
                }
            }
            return efforts;
        }
    }

    /** The same trips are made again after each edit, so most answers come from the memo, and must be those of a new search. */
    @Property(seed = "51", tries = 20, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void aWalkTakesAsLongAsThePlainSearchSays(@ForAll long seed) {
        Maze maze = new Maze(seed);
        Maze forgetful = new Maze(seed);
        int start = maze.freeTile();
        int[] goals = IntStream.range(0, 8).map(i -> maze.freeTile()).toArray();
        IntStream.rangeClosed(0, goals.length).forEach(i -> forgetful.freeTile());
        for (int round = 0; round < 15 && maze.cost(start, 0, 0) > 0; round++) {
            long key = round / 2 % 2;
            double[] efforts = maze.effortsFrom(start, key);
            forgetful.square.flights.clearMemo();
            for (int goal : goals) {
                long searches = maze.square.flights.counters().routeSearches();
                int walker = send(maze, start, goal, key);
                Walkers walkers = maze.square.walkers;
                boolean reachable = efforts[goal] < Double.POSITIVE_INFINITY;

                assertThat(walkers.isWalking(walker)).isEqualTo(reachable);
                assertThat(walkers.arrivalTick(walker) * SPEED)
                        .isCloseTo(reachable ? efforts[goal] : 0, within(2 * SPEED));
                int twin = send(forgetful, start, goal, key);
                assertThat(walkers.path(walker)).isEqualTo(forgetful.square.walkers.path(twin));

                boolean remembered = maze.square.flights.counters().routeSearches() == searches;
                Statistics.collect(!reachable ? "no way" : remembered ? "remembered" : "searched");
                walkers.stop(walker);
                forgetful.square.walkers.stop(twin);
            }
            checkNearest(maze, start, key, goals, efforts);
            maze.edit();
            forgetful.edit();
        }
        Statistics.coverage(coverage -> List.of("no way", "remembered", "searched")
                .forEach(answer -> coverage.check(answer).percentage(share -> share > 5)));
    }

    private static void checkNearest(Maze maze, int start, long key, int[] goals, double[] efforts) {
        Map<Integer, Double> stalls = new HashMap<>();
        for (int goal : goals) {
            int stall = maze.square.world.create();
            maze.square.walkers.put(stall, maze.room(goal), maze.centre(goal));
            stalls.put(stall, efforts[goal]);
        }
        int nearest = maze.square.walkers.nearest(send(maze, start, start, key), stalls::containsKey);
        assertThat(stalls.getOrDefault(nearest, Double.POSITIVE_INFINITY))
                .isCloseTo(Collections.min(stalls.values()), within(1e-6));
    }

    private static int send(Maze maze, int start, int goal, long key) {
        int walker = maze.square.world.create();
        maze.square.walkers.setKeys(walker, key);
        maze.square.walkers.put(walker, maze.room(start), maze.centre(start));
        maze.square.walkers.send(walker, maze.room(goal), maze.centre(goal), SPEED);
        return walker;
    }

    @Test
    void aWalkerKeepsOffWallsAndTakesTheRoadRoundASwamp() {
        TileGrid grid = TileGrid.parse(10, """
                .99.#.
                .99.#.
                ......
                """);

        assertThat(List.<Vector2dc>copyOf(TileGrid.finder().find(grid, at(5, 5), at(55, 5))))
                .containsExactly(at(5, 15), at(15, 25), at(55, 25));
    }

    @Test
    void equalFloorsShareTheirPathsAndTheMemoKeepsItsBound() {
        Square square = new Square(Level.ABSTRACT, Fidelity.builder().pathMemoBytes(20_000));
        for (int i = 0; i < 10; i++) {
            int room = square.rooms.create("room" + i, TileGrid.of(1, 20, 20, (column, row) -> 1));
            square.walkers.send(square.person("ann", room, 1, 1), room, at(15, 9), 1);
        }
        assertThat(square.flights.counters().pathSearches())
                .as("the goal itself, and the way there")
                .isEqualTo(2);

        int room = square.rooms.find("room0");
        int ann = square.person("ann", room, 1, 1);
        IntStream.range(0, 300).forEach(i -> square.walkers.send(ann, room, at(0.05 * i, 3), 1));
        assertThat(square.flights.counters().pathMemoBytes()).isBetween(15_000L, 20_000L);
    }

    /** A floor with a pillar, which walkers pass at its top, and on which they are slowed by a factor. */
    record Hall(double pillar, double slowness) {}

    private static final class RoundThePillar implements PathFinder<Hall> {
        @Override
        public Class<Hall> layoutType() {
            return Hall.class;
        }

        @Override
        public List<Vector2d> find(Hall hall, Vector2dc from, Vector2dc to) {
            return from.x() < hall.pillar() == to.x() < hall.pillar() ? List.of() : List.of(at(hall.pillar(), 4));
        }

        @Override
        public double cost(Hall hall, Vector2dc from, Vector2dc to) {
            return hall.slowness();
        }
    }

    @Test
    void aGameCanBringItsOwnFinder() {
        Square square = new Square(Level.ABSTRACT, Fidelity.builder().pathFinder(new RoundThePillar()));
        int room = square.rooms.create("hall", new Hall(3, 2));
        int ann = square.person("ann", room, 0, 0);

        square.walkers.send(ann, room, at(6, 0), 1);

        assertThat(square.walkers.path(ann)).containsExactly(List.of(at(0, 0), at(3, 4), at(6, 0)));
        assertThat(square.walkers.arrivalTick(ann)).isEqualTo(20);
        int icy = square.rooms.create("icy", new Hall(3, 0.5));
        refused(() -> square.walkers.send(square.person("bob", icy, 0, 0), icy, at(6, 0), 1), "a cost of 0.5");
    }

    @Test
    void gridsAreCheckedUpToTheirLimit() {
        TileGrid largest = TileGrid.of(1, 1024, 1024, (column, row) -> TileGrid.MAX_COST * (column == 0 ? 1 : 0));
        assertThat(TileGrid.finder().find(largest, at(0.5, 0.5), at(0.5, 1023.5)))
                .isEmpty();
        assertThat(TileGrid.parse(1, ".#\r\n9.\r\n"))
                .isEqualTo(
                        TileGrid.of(1, 2, 2, (column, row) -> 1).with(1, 0, 0).with(0, 1, 9));

        refused(() -> TileGrid.of(1, 1025, 1, (column, row) -> 1), "1 to 1024");
        refused(() -> TileGrid.of(0, 1, 1, (column, row) -> 1), "size");
        refused(() -> TileGrid.of(1, 1, 1, (column, row) -> 256), "256");
        refused(() -> TileGrid.parse(1, "..\n."), "Row 1");
        refused(() -> TileGrid.parse(1, ".x"), "Row 0");
        refused(() -> TileGrid.parse(1, ""), "not 0 by 1");
        refused(() -> Square.OPEN.cost(20, 0), "no tile");
    }
}
