package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * One map, with its layers flattened.
 *
 * @param header the map's own attributes and properties
 * @param objects all of them by id, with scenery and with the walls and mirrors that are painted on tile layers
 */
record MapFile(Path file, Node header, SortedMap<Integer, MapObject> objects) {
    private record Found(Node object, Point offset) {}

    static MapFile read(Path file, Node map, TiledFiles files, Consumer<String> warn) {
        TiledFiles.requireKind(file, map, "map");
        return BadInputException.within(file, () -> {
            if (!map.has("tilewidth") || !map.has("tileheight")) {
                throw new BadInputException("is not a Tiled map: it has no tilewidth and tileheight");
            }
            return new MapFile(file, map, objects(file, map, files, warn));
        });
    }

    /** The room's name: the file's, without its extension. */
    String name() {
        String name = TiledFiles.nameOf(file);
        return Words.tidy(name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name);
    }

    private static SortedMap<Integer, MapObject> objects(Path file, Node map, TiledFiles files, Consumer<String> warn) {
        List<Found> all = new ArrayList<>();
        List<Found> painted = new ArrayList<>();
        PaintedTiles tiles = new PaintedTiles(file, map, files, warn);
        forEachLayer(map, new Point(0, 0), 0, (layer, offset) -> {
            layer.list("objects").forEach(object -> all.add(new Found(object, offset)));
            BadInputException.within(place(layer), () -> tiles.objectsOf(layer))
                    .forEach(object -> painted.add(new Found(object, offset)));
            // The header is kept while the whole world is read, and the cells are most of it.
            ((ObjectNode) layer.json()).remove(List.of("data", "chunks"));
        });
        int nextId = Math.max(map.whole("nextobjectid", 1), 1);
        for (Found found : all) {
            int id = found.object().whole("id", 0);
            Numbers.require("an object's id", id, 0, Integer.MAX_VALUE - 1);
            nextId = Math.max(nextId, id + 1);
        }
        all.addAll(painted);
        List<Node> tilesets = map.list("tilesets");
        SortedMap<Integer, MapObject> objects = new TreeMap<>();
        for (Found found : all) {
            // An object without an id gets the one that Tiled would give it.
            int given = found.object().whole("id", 0);
            int id = given != 0 ? given : nextId++;
            MapObject object = BadInputException.within(
                    MapObject.place(id, found.object().text("name")),
                    () -> MapObject.resolve(id, found.object(), found.offset(), tilesets, file, files));
            if (objects.put(id, object) != null) {
                throw new BadInputException("two objects have the id " + id + "; give one another id, or none");
            }
        }
        return objects;
    }

    private static void forEachLayer(Node group, Point offset, int depth, BiConsumer<Node, Point> action) {
        for (Node layer : group.list("layers")) {
            if (depth > Limits.NESTING) {
                throw new BadInputException("group layers are nested deeper than the limit of " + Limits.NESTING);
            }
            Point moved = BadInputException.within(
                    place(layer), () -> offset.plus(layer.number("offsetx", 0), layer.number("offsety", 0)));
            action.accept(layer, moved);
            forEachLayer(layer, moved, depth + 1, action);
        }
    }

    private static String place(Node layer) {
        return "layer " + Words.quote(layer.text("name"));
    }
}
