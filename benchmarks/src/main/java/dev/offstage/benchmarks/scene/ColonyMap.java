package dev.offstage.benchmarks.scene;

import dev.offstage.fidelity.walking.TileGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector2d;

/** Where the colony's rooms and doors are: a rectangle of districts, each of 5 by 4 rooms. Rooms and doors go by their indexes. */
final class ColonyMap {
    static final int DISTRICT = 20;
    static final int TILES = 16;

    private static final int DISTRICT_COLUMNS = 5;
    private static final int DISTRICT_ROWS = 4;
    private static final int PLANS = 8;

    /** From a room to the next one along x, or along y. */
    record Door(int from, int to, boolean alongX) {}

    final int rooms;
    final List<Door> doors = new ArrayList<>();
    private final int across;
    private final int columns;

    /** The rooms must make whole rows of districts: 20 to 100 rooms, or 200, or 2,000. */
    ColonyMap(int rooms) {
        this.rooms = rooms;
        across = rooms / DISTRICT >= 100 ? 10 : Math.min(5, rooms / DISTRICT);
        columns = across * DISTRICT_COLUMNS;
        for (int room = 0; room < rooms; room++) {
            if (room % columns != columns - 1) {
                doors.add(new Door(room, room + 1, true));
            }
            if (room + columns < rooms && room % 5 != room / columns % 5) {
                doors.add(new Door(room, room + columns, false));
            }
        }
    }

    /** The index of one of a district's rooms. */
    int room(int district, int number) {
        int column = district % across * DISTRICT_COLUMNS + number % DISTRICT_COLUMNS;
        int row = district / across * DISTRICT_ROWS + number / DISTRICT_COLUMNS;
        return row * columns + column;
    }

    /** One of eight plans, with furniture and mud on a sixth of the tiles. Tiles with an even column and row are free. */
    static TileGrid floor(int room) {
        Random random = new Random(room % PLANS);
        return TileGrid.of(1, TILES, TILES, (column, row) -> {
            boolean free = (column % 2 == 0 && row % 2 == 0) || column % (TILES - 1) == 0 || row % (TILES - 1) == 0;
            return free || random.nextInt(4) != 0 ? 1 : column % 2 == 1 && row % 2 == 1 ? TileGrid.WALL : 3;
        });
    }

    /** One of 36 free tiles away from the walls. */
    static Vector2d spot(int number) {
        int row = number / 6 % 6;
        return new Vector2d(2.5 + 2 * (number % 6), 2.5 + 2 * row);
    }
}
