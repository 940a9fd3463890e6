package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.TextFile;
import dev.offstage.kinematic.input.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Opens the files of one world. Templates and tilesets, which many maps share, are parsed once. */
final class TiledFiles {
    private final Map<Path, Node> shared = new LinkedHashMap<>();
    private final Set<Path> opened = new LinkedHashSet<>();
    private final IdentityHashMap<JsonNode, Map<Long, Node>> tiles = new IdentityHashMap<>();
    private final XmlTree xml = new XmlTree();
    private final JsonTree json = new JsonTree();

    /** The root of a file. Its format is told by its content, whatever its name. */
    Node open(Path file) {
        opened.add(file);
        byte[] bytes = TextFile.bytes(file);
        return BadInputException.within(file, () -> new Node(parse(bytes)));
    }

    /** The root of a file that must be a {@code kind}: "template" or "tileset". */
    Node openShared(Path file, String kind) {
        Node root = shared.computeIfAbsent(file, this::open);
        requireKind(file, root, kind);
        return root;
    }

    /** What a tileset says about its tiles, by id. */
    Map<Long, Node> tiles(Node tileset) {
        return tiles.computeIfAbsent(tileset.json(), json -> {
            Map<Long, Node> byId = new LinkedHashMap<>();
            if (json.path("tiles").isObject()) { // As Tiled wrote them before 1.2.
                json.get("tiles")
                        .properties()
                        .forEach(tile -> byId.put(
                                (long) Numbers.parseWhole("a tile's id", tile.getKey()), new Node(tile.getValue())));
            } else {
                tileset.list("tiles").forEach(tile -> byId.putIfAbsent((long) tile.whole("id", -1), tile));
            }
            return byId;
        });
    }

    List<Path> opened() {
        return List.copyOf(opened);
    }

    static void requireKind(Path file, Node root, String kind) {
        String found = root.json().path("type").asText(kind);
        if (!found.equals(kind)) {
            throw new BadInputException(file + ": is not a Tiled " + kind + " but " + Words.quote(found));
        }
    }

    /** The file that {@code from} refers to as {@code path}. */
    static Path beside(Path from, String path) {
        return TextFile.resolve(folderOf(from), path.replace('\\', '/')).normalize();
    }

    /** The files of a folder that have a wanted name, in order of name. */
    static List<Path> filesIn(Path folder, Predicate<String> wanted) {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file -> wanted.test(nameOf(file)) && !Files.isDirectory(file))
                    .sorted(Comparator.comparing(TiledFiles::nameOf))
                    .toList();
        } catch (IOException e) {
            throw BadInputException.of(folder, e);
        }
    }

    static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    static Path folderOf(Path file) {
        return file.resolveSibling("");
    }

    private JsonNode parse(byte[] bytes) {
        int first = firstSign(bytes);
        if (first != '<' && first != '{' && first != '[') {
            throw new BadInputException(first < 0 ? "is empty" : "is not a Tiled file: it is neither XML nor JSON");
        }
        return first == '<' ? xml.parse(bytes) : json.parse(TextFile.decode(bytes));
    }

    /** The first visible ASCII character, or -1. */
    private static int firstSign(byte[] bytes) {
        for (byte b : bytes) {
            if (b > ' ') {
                return b;
            }
        }
        return -1;
    }
}
