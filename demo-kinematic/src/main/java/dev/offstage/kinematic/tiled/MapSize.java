package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.plan.Box;

/**
 * How much of the world a map covers, from its origin.
 *
 * @param shown all that Tiled draws
 * @param core without the ragged or slanting edges, by which such maps may reach into each other
 */
record MapSize(Box shown, Box core) {
    static MapSize of(Node map) {
        double columns = map.whole("width", 0);
        double rows = map.whole("height", 0);
        int tileWidth = map.whole("tilewidth", 0);
        int tileHeight = map.whole("tileheight", 0);
        Box grid = new Box(0, 0, columns * tileWidth, rows * tileHeight);
        return switch (map.text("orientation")) {
            case "isometric" -> {
                Box diamond = new Box(
                        0,
                        0,
                        Math.floor((columns + rows) * tileWidth / 2),
                        Math.floor((columns + rows) * tileHeight / 2));
                yield new MapSize(diamond, within(diamond, grid));
            }
            case "oblique" -> {
                Box across = grid.union(grid.moved(map.number("skewx", 0) * rows, 0));
                yield new MapSize(across.union(across.moved(0, map.number("skewy", 0) * columns)), grid);
            }
            case "staggered" -> staggered(map, grid, 0);
            case "hexagonal" -> staggered(map, grid, map.whole("hexsidelength", 0));
            default -> new MapSize(grid, grid);
        };
    }

    /** Every other row is shifted by half a tile and fits into its neighbours; or every other column is. */
    private static MapSize staggered(Node map, Box grid, int side) {
        boolean byColumn = map.text("staggeraxis").equals("x");
        String along = byColumn ? "height" : "width";
        String across = byColumn ? "width" : "height";
        // Tiled rounds the sizes of these tiles down to even numbers.
        int tileLength = map.whole("tile" + along, 0) & ~1;
        double tip = Math.floor(((map.whole("tile" + across, 0) & ~1) - (double) side) / 2);
        int lines = map.whole(across, 0);
        double length = (double) map.whole(along, 0) * tileLength;
        double depth = lines * (tip + side);
        Box shown = box(byColumn, length + (lines > 1 ? tileLength / 2.0 : 0), depth + tip);
        return new MapSize(shown, within(box(byColumn, length, depth), grid));
    }

    private static Box box(boolean byColumn, double length, double depth) {
        return byColumn ? new Box(0, 0, depth, length) : new Box(0, 0, length, depth);
    }

    private static Box within(Box box, Box limit) {
        return new Box(0, 0, Math.min(box.width(), limit.width()), Math.min(box.height(), limit.height()));
    }
}
