package dev.offstage.benchmarks.scene;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** A square of the colony's rooms, with a door to each neighbour but for a fifth of those along y, and one walker. */
final class RoomGrid {
    private static final double MIDDLE = ColonyMap.TILES / 2.0 + 0.5;

    final World world = new World(Fidelity.builder().build().addTo(new WorldConfiguration()));
    final Walkers walkers = world.getSystem(Walkers.class);
    final int walker = world.create();
    final int side;
    /** Row by row. */
    final int[] rooms;
    /** For each room, the indexes of its neighbours. */
    final int[][] neighbours;

    private final Vector2d start = new Vector2d();
    private long starts;

    RoomGrid(int side) {
        this.side = side;
        rooms = IntStream.range(0, side * side)
                .map(i -> world.getSystem(Rooms.class).create("room " + i, ColonyMap.floor(i)))
                .toArray();
        neighbours = new int[rooms.length][0];
        for (int i = 0; i < rooms.length; i++) {
            if (i % side != side - 1) {
                join(i, new Vector2d(ColonyMap.TILES, MIDDLE), i + 1, new Vector2d(0, MIDDLE));
            }
            if (i + side < rooms.length && i % side % 5 != i / side % 5) {
                join(i, new Vector2d(MIDDLE, ColonyMap.TILES), i + side, new Vector2d(MIDDLE, 0));
            }
        }
    }

    /** Stands the walker a little off a point, where it has not stood before, so that no route from there is remembered. */
    void putNear(int room, Vector2dc point) {
        walkers.put(walker, room, start.set(point.x() + 1e-11 * (++starts % 1_000_000_000), point.y()));
    }

    private void join(int one, Vector2d at, int other, Vector2d otherAt) {
        walkers.door(rooms[one], at, rooms[other], otherAt);
        neighbours[one] = IntStream.concat(IntStream.of(neighbours[one]), IntStream.of(other))
                .toArray();
        neighbours[other] = IntStream.concat(IntStream.of(neighbours[other]), IntStream.of(one))
                .toArray();
    }
}
