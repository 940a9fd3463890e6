package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Point;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the walls and mirrors that are painted on one map's tile layers into tile objects. Neighbours that fill their
 * cells merge into rectangles, so that a painted room has about as many objects as a drawn one.
 */
final class PaintedTiles {
    /** An object's id comes from its top left cell, so that painting elsewhere leaves it alone. */
    private static final int FIRST_ID = 1_000_000_000;

    private static final int IDS_A_ROW = 30_000;

    private static final int FLIPPED_DIAGONALLY = 1 << 29;

    private final Path file;
    private final TiledFiles files;
    private final Consumer<String> warn;
    private final List<Node> tilesets;
    private final double cellWidth;
    private final double cellHeight;
    private final Map<Integer, Tile> tiles = new HashMap<>();
    private final Set<Integer> ids = new HashSet<>();
    private boolean tilesetsRead;
    private @Nullable Integer plainWall;

    PaintedTiles(Path file, Node map, TiledFiles files, Consumer<String> warn) {
        this.file = file;
        this.files = files;
        this.warn = warn;
        boolean orthogonal = Set.of("", "orthogonal").contains(map.text("orientation"));
        tilesets = orthogonal ? map.list("tilesets") : List.of();
        cellWidth = map.whole("tilewidth", 0);
        cellHeight = map.whole("tileheight", 0);
    }

    /** Returns none for a layer of another kind. Its cells are decoded only if a tileset has a part of the factory. */
    List<Node> objectsOf(Node layer) {
        List<Node> chunks = layer.has("chunks") ? layer.list("chunks") : layer.has("data") ? List.of(layer) : List.of();
        if (!chunks.isEmpty() && !tilesetsRead) {
            tilesetsRead = true;
            tilesets.forEach(this::findFactoryTiles);
        }
        List<Node> objects = new ArrayList<>();
        for (Node chunk : tiles.isEmpty() ? List.<Node>of() : chunks) {
            merge(chunk, TileData.gids(layer, chunk), objects);
        }
        return objects;
    }

    private void findFactoryTiles(Node entry) {
        Path home = entry.has("source") ? TiledFiles.beside(file, entry.text("source")) : file;
        if (!Files.exists(home)) {
            warn.accept(file + ": its tileset " + home + " is missing, so those tiles count as scenery");
            return;
        }
        Node tileset = entry.has("source") ? files.openShared(home, "tileset") : entry;
        files.tiles(tileset).forEach((id, definition) -> {
            if (PartReader.CLASSES.contains(Words.key(definition.className()))) {
                long gid = entry.whole("firstgid", 1) + id;
                tiles.put((int) gid, new Tile(home, tileset, definition, gid));
            }
        });
    }

    /** Grows each rectangle to the right and then downwards, and clears the cells that it takes. */
    private void merge(Node chunk, int[] gids, List<Node> objects) {
        int width = chunk.whole("width", 0);
        for (int i = 0; i < gids.length; i++) {
            gids[i] = gids[i] == 0 ? 0 : simplified(gids[i]);
        }
        for (int i = 0; i < gids.length; i++) {
            int gid = gids[i];
            Tile tile = gid == 0 ? null : tiles.get(gid & Tile.ID_BITS);
            if (tile == null) {
                continue;
            }
            boolean merges = fillsCell(tile);
            int columns = 1;
            while (merges && i % width + columns < width && gids[i + columns] == gid) {
                columns++;
            }
            int rows = 0;
            while ((merges || rows == 0) && take(gids, i + rows * width, columns, gid)) {
                rows++;
            }
            objects.add(
                    object(tile, gid, chunk.whole("x", 0) + i % width, chunk.whole("y", 0) + i / width, columns, rows));
            Numbers.require("the number of painted walls and mirrors", ids.size(), 0, Limits.OBJECTS_PER_ROOM);
        }
    }

    /** Returns 0 for scenery, and one gid for all the tiles that act alike. */
    private int simplified(int gid) {
        Tile tile = tiles.get(gid & Tile.ID_BITS);
        if (tile == null) {
            return 0;
        }
        String className = Words.key(tile.definition().className());
        if (!className.equals("wall") && !className.equals("mirror")) {
            throw new BadInputException("a " + className
                    + " is painted on it, but only walls and mirrors can be; insert that tile on an object layer");
        }
        if (!fillsCell(tile)) {
            return gid;
        }
        if (className.equals("mirror")) {
            return gid & Tile.ID_BITS;
        }
        plainWall = plainWall == null ? gid & Tile.ID_BITS : plainWall;
        return plainWall;
    }

    private boolean fillsCell(Tile tile) {
        return tile.collisionObjects().isEmpty()
                && !tile.tileset().has("tileoffset")
                && drawnSize(tile).equals(new Point(cellWidth, cellHeight));
    }

    private Point drawnSize(Tile tile) {
        return tile.tileset().text("tilerendersize").equals("grid")
                ? new Point(cellWidth, cellHeight)
                : new Point(tile.size("width"), tile.size("height"));
    }

    /** Clears a run of cells if all of them hold this gid, and returns whether they did. */
    private static boolean take(int[] gids, int from, int length, int gid) {
        if (from >= gids.length || Arrays.stream(gids, from, from + length).anyMatch(other -> other != gid)) {
            return false;
        }
        Arrays.fill(gids, from, from + length, 0);
        return true;
    }

    /** A painted tile stands on its cell's bottom left corner. A diagonal flip is a flip and a quarter turn. */
    private Node object(Tile tile, int gid, int column, int row, int columns, int rows) {
        double width = drawnSize(tile).x() * columns;
        double height = drawnSize(tile).y() * rows;
        double left = column * cellWidth;
        double bottom = (row + rows) * cellHeight;
        Point anchor = new Point(tile.anchor().x() * width, tile.anchor().y() * height);
        Point at = anchor.plus(left, bottom - height);
        long flipped = Integer.toUnsignedLong(gid);
        boolean turned = (gid & FLIPPED_DIAGONALLY) != 0;
        if (turned) {
            Point offset = tile.offset();
            at = new Point(
                    left + height - anchor.y() + offset.x() + offset.y(),
                    bottom - width + anchor.x() + offset.y() - offset.x());
            flipped = (gid & Tile.ID_BITS)
                    | ((gid & Tile.FLIPPED_DOWN) != 0 ? Tile.FLIPPED_ACROSS : 0)
                    | ((gid & Tile.FLIPPED_ACROSS) == 0 ? Tile.FLIPPED_DOWN : 0);
        }
        int id = FIRST_ID + Math.floorMod(row, IDS_A_ROW) * IDS_A_ROW + Math.floorMod(column, IDS_A_ROW);
        while (!ids.add(id)) { // Another layer has something in this cell.
            id++;
        }
        JsonNode object = JsonNodeFactory.instance
                .objectNode()
                .put("id", id)
                .put("gid", flipped)
                .put("x", at.x())
                .put("y", at.y())
                .put("width", width)
                .put("height", height)
                .put("rotation", turned ? 90 : 0);
        return new Node(object);
    }
}
