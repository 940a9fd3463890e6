package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A Jazzer target: any map or world file is read, or refused as bad input. The files lie in an archive, so that no path
 * in them leads out of it.
 */
public final class MapFuzzer {
    private static FileSystem archive;

    private MapFuzzer() {}

    /** Writes first inputs into a folder. */
    public static void main(String[] arguments) throws IOException {
        copyBuiltIn(Path.of(arguments[0]));
        Files.writeString(Path.of(arguments[0], "json"), """
        {"type": "map", "orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 32, "tileheight": 32,
         "layers": [{"type": "objectgroup", "objects": [
          {"id": 1, "type": "mirror", "x": 5, "y": 5, "rotation": 9, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 4}]},
          {"id": 2, "type": "machine", "x": 50, "y": 50, "width": 32, "height": 32,
           "properties": [{"name": "recipe", "type": "string", "value": "-> 1 ore"}]}]}]}
        """);
    }

    private static void copyBuiltIn(Path folder) throws IOException {
        for (Path file : TiledWorld.builtIn().files()) {
            Files.write(folder.resolve(TiledFiles.nameOf(file)), Files.readAllBytes(file));
        }
    }

    public static void fuzzerInitialize() throws IOException {
        archive = FileSystems.newFileSystem(
                Files.createTempDirectory("fuzzed").resolve("maps.zip"), Map.of("create", true, "noCompression", true));
        copyBuiltIn(archive.getPath("/"));
    }

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        for (String name : new String[] {"/fuzzed.tmx", "/fuzzed.world"}) {
            Path file = Files.write(archive.getPath(name), bytes);
            try {
                TiledWorld.read(file);
            } catch (BadInputException refused) {
                // As good as reading it.
            } finally {
                Files.delete(file);
            }
        }
    }
}
