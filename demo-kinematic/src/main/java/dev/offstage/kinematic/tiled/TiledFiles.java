package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.TextFile;
import dev.offstage.kinematic.input.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens the files of one world. Templates and tilesets, which many maps share, are parsed once. */
final class TiledFiles {
    private final Map<Path, Node> shared = new LinkedHashMap<>();
    private final Set<Path> opened = new LinkedHashSet<>();
    private @Nullable JsonTree json;

    /** The root of a file. Its format is told by its content, whatever its name. */
    Node open(Path file) {
        String text = TextFile.read(file).stripLeading();
        opened.add(file);
        return BadInputException.within(file, () -> new Node(parse(text)));
    }

    /** The root of a file that must be a {@code kind}: "template" or "tileset". */
    Node openShared(Path file, String kind) {
        Node root = shared.computeIfAbsent(file, this::open);
        requireKind(file, root, kind);
        return root;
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

    /** The files beside {@code file}, in order of name. */
    static List<Path> siblings(Path file) {
        try (Stream<Path> all = Files.list(folderOf(file))) {
            return all.sorted(Comparator.comparing(TiledFiles::nameOf)).toList();
        } catch (IOException e) {
            throw BadInputException.of(folderOf(file), e);
        }
    }

    static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static Path folderOf(Path file) {
        return file.resolveSibling("");
    }

    private JsonNode parse(String text) {
        if (text.startsWith("<")) {
            return XmlTree.parse(text);
        }
        if (!text.startsWith("{")) {
            throw new BadInputException(
                    text.isEmpty() ? "is empty" : "is not a Tiled file: it is neither XML nor a JSON object");
        }
        if (json == null) {
            json = new JsonTree();
        }
        return json.parse(text);
    }
}
