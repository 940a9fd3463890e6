package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.plan.WorldPlan;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A world as read from Tiled's files.
 *
 * @param objectCounts every object in each room's map, scenery included
 * @param warnings likely mistakes, each with its file and object
 * @param files everything that was read, for whoever watches for edits
 */
public record TiledWorld(WorldPlan plan, Map<String, Integer> objectCounts, List<String> warnings, List<Path> files) {
    /**
     * Reads a {@code .world} file or a single map.
     *
     * @throws BadInputException with the file, the object and the cause
     */
    public static TiledWorld read(Path file) {
        return new WorldReader(file).read();
    }

    /** The same, and tells which files it tried to read, whether or not it succeeds. */
    public static TiledWorld read(Path file, Consumer<List<Path>> tried) {
        WorldReader reader = new WorldReader(file);
        try {
            return reader.read();
        } finally {
            tried.accept(reader.files());
        }
    }

    /** The factory that comes with Kinematic. */
    public static TiledWorld builtIn() {
        String world = "dev/offstage/kinematic/works/works.world";
        try {
            Path code = Path.of(TiledWorld.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(code)) {
                return read(code.resolve(world));
            }
            try (FileSystem jar = FileSystems.newFileSystem(code)) {
                TiledWorld read = read(jar.getPath("/" + world));
                return new TiledWorld(read.plan, read.objectCounts, read.warnings, List.of());
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("The built-in factory is missing from this build", e);
        }
    }
}
