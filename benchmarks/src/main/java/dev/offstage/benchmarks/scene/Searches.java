package dev.offstage.benchmarks.scene;

import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** The scenes on what searches cost. Each returns its work, whose result is a tick of arrival, an entity or a number of doors, or -1. */
public final class Searches {
    private static final double SPEED = 0.1;
    private static final Vector2dc SPOT = ColonyMap.spot(14);

    private record Open(double atLeast, int room) {}

    private Searches() {}

    /** A walk into the next room. */
    public static LongSupplier nextDoor(int side) {
        RoomGrid grid = new RoomGrid(side);
        int middle = side / 2 * (side + 1);
        return () -> walk(grid, grid.rooms[middle], SPOT, grid.rooms[middle + 1], SPOT);
    }

    /** The same, with all doors of that room locked. */
    public static LongSupplier lockedHut(int side) {
        RoomGrid grid = new RoomGrid(side);
        int middle = side / 2 * (side + 1);
        IntStream.of(grid.walkers.doors(grid.rooms[middle + 1]))
                .forEach(door -> grid.walkers.setRule(door, DoorRule.NONE.lockedTo(1)));
        return () -> walk(grid, grid.rooms[middle], SPOT, grid.rooms[middle + 1], SPOT);
    }

    /** A walk from corner to corner, with every door shut between the two halves of the world. */
    public static LongSupplier shutBorder(int side) {
        RoomGrid grid = new RoomGrid(side);
        for (int room = side / 2; room < grid.rooms.length; room += side) {
            for (int door : grid.walkers.doors(grid.rooms[room])) {
                grid.walkers.setOpen(door, grid.walkers.doorEnd(door, 1, new Vector2d()) != grid.rooms[room + 1]);
            }
        }
        return () -> walk(grid, grid.rooms[0], SPOT, grid.rooms[grid.rooms.length - 1], SPOT);
    }

    /** A walk of three tiles on a floor of 256 by 256, to a goal that may have a wall around it. */
    public static LongSupplier onOneFloor(boolean walledIn) {
        RoomGrid grid = new RoomGrid(1);
        TileGrid floor = TileGrid.of(
                1,
                256,
                256,
                (x, y) -> walledIn && Math.max(Math.abs(x - 200), Math.abs(y - 200)) == 2 ? TileGrid.WALL : 1);
        grid.world.getSystem(Rooms.class).setLayout(grid.rooms[0], floor);
        Vector2dc from = floor.centre(197, 200);
        Vector2dc to = floor.centre(200, 200);
        return () -> walk(grid, grid.rooms[0], from, grid.rooms[0], to);
    }

    /** A walk from corner to corner, with no route, path or estimate remembered. */
    public static LongSupplier firstWalk(int side) {
        RoomGrid grid = new RoomGrid(side);
        Flights flights = grid.world.getSystem(Flights.class);
        return () -> {
            flights.clearMemo();
            return walk(grid, grid.rooms[0], SPOT, grid.rooms[grid.rooms.length - 1], SPOT);
        };
    }

    /** A* between the same corners over the rooms alone, by the straight line between their centres. It knows no floor or door. */
    public static LongSupplier plainSearch(int side) {
        int[][] neighbours = new RoomGrid(side).neighbours;
        int goal = neighbours.length - 1;
        return () -> {
            int[] steps = new int[neighbours.length];
            int[] previous = new int[neighbours.length];
            boolean[] closed = new boolean[neighbours.length];
            Arrays.fill(steps, 1, steps.length, Integer.MAX_VALUE);
            PriorityQueue<Open> open = new PriorityQueue<>(Comparator.comparingDouble(Open::atLeast));
            open.add(new Open(0, 0));
            for (int room = open.remove().room; room != goal; room = open.remove().room) {
                for (int i = 0; !closed[room] && i < neighbours[room].length; i++) {
                    int next = neighbours[room][i];
                    if (steps[room] + 1 < steps[next]) {
                        steps[next] = steps[room] + 1;
                        previous[next] = room;
                        int across = side - 1 - next % side;
                        int down = side - 1 - next / side;
                        open.add(new Open(steps[next] + Math.sqrt(across * across + down * down), next));
                    }
                }
                closed[room] = true;
            }
            return IntStream.iterate(goal, room -> room != 0, room -> previous[room])
                    .count();
        };
    }

    /**
     * A tile's edit, never twice alike, in a town of 128 by 128 tiles with a door into each of so many houses. Of its 50 walkers
     * half make for ten of the houses, and half for the streets.
     */
    public static LongSupplier tileEdit(int doors) {
        RoomGrid grid = new RoomGrid(1);
        Rooms rooms = grid.world.getSystem(Rooms.class);
        int town = grid.rooms[0];
        TileGrid streets = TileGrid.of(1, 128, 128, (x, y) -> x % 8 >= 4 && y % 8 >= 4 ? TileGrid.WALL : 1);
        rooms.setLayout(town, streets);
        int[] houses = new int[doors];
        for (int i = 0; i < doors; i++) {
            int plot = 37 * i % 100;
            houses[i] = rooms.create("house " + i, ColonyMap.floor(i));
            grid.walkers.door(
                    town, streets.centre(27 + plot % 10 * 8, 28 + plot / 10 * 8), houses[i], ColonyMap.spot(0));
        }
        Random random = new Random(1);
        Supplier<Vector2d> street = () -> streets.centre(8 * random.nextInt(16), random.nextInt(128));
        int[] people = IntStream.range(0, 50).map(i -> grid.world.create()).toArray();
        for (int i = 0; i < people.length; i++) {
            grid.walkers.put(people[i], town, street.get());
            grid.walkers.send(
                    people[i], i % 2 == 0 ? houses[i / 2 % 10] : town, i % 2 == 0 ? SPOT : street.get(), SPEED);
        }
        return () -> {
            rooms.setLayout(town, streets.with(random.nextInt(128), random.nextInt(128), 2 + random.nextInt(250)));
            return grid.walkers.arrivalTick(people[0]);
        };
    }

    /** From each of 400 rooms in turn, among 1,000 stalls that stand anywhere in them: the search for the nearest, or a walk to that. */
    public static LongSupplier stalls(boolean ask) {
        RoomGrid grid = new RoomGrid(20);
        Random random = new Random(1);
        BitSet stalls = new BitSet();
        for (int i = 0; i < 1000; i++) {
            int stall = grid.world.create();
            grid.walkers.put(stall, grid.rooms[random.nextInt(grid.rooms.length)], ColonyMap.spot(random.nextInt(36)));
            stalls.set(stall);
        }
        grid.putNear(grid.rooms[0], SPOT);
        grid.walkers.setSpeed(grid.walker, SPEED);
        IntUnaryOperator nearestFrom = room -> {
            grid.putNear(room, SPOT);
            return grid.walkers.nearest(grid.walker, stalls::get);
        };
        int[] nearest = IntStream.of(grid.rooms).map(nearestFrom).toArray();
        Rooms rooms = grid.world.getSystem(Rooms.class);
        Vector2d place = new Vector2d();
        int[] turn = {0};
        return () -> {
            int i = turn[0]++ % nearest.length;
            return ask
                    ? nearestFrom.applyAsInt(grid.rooms[i])
                    : walk(
                            grid,
                            grid.rooms[i],
                            SPOT,
                            rooms.roomOf(nearest[i]),
                            grid.walkers.position(nearest[i], place));
        };
    }

    private static long walk(RoomGrid grid, int room, Vector2dc from, int toRoom, Vector2dc to) {
        grid.putNear(room, from);
        grid.walkers.send(grid.walker, toRoom, to, SPEED);
        return grid.walkers.arrivalTick(grid.walker);
    }
}
