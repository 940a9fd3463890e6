package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.offstage.kinematic.input.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Finds the Tiled project that a map belongs to. No file names its project, so it is the nearest one in or above the
 * world's folder, or else the map's. One in a folder above counts unless it lists only folders that lie elsewhere.
 */
final class Projects {
    private final TiledFiles files;
    private final Path world;
    private final Consumer<String> warn;
    private final Map<Path, Optional<ClassDefaults>> byFolder = new HashMap<>();

    Projects(TiledFiles files, Path world, Consumer<String> warn) {
        this.files = files;
        this.world = world;
        this.warn = warn;
    }

    ClassDefaults defaultsFor(Path map) {
        return nearest(world, true).or(() -> nearest(map, false)).orElseGet(ClassDefaults::new);
    }

    private Optional<ClassDefaults> nearest(Path file, boolean isWorld) {
        return byFolder.computeIfAbsent(absolute(TiledFiles.folderOf(file)), start -> {
            Optional<ClassDefaults> found = readAll(TiledFiles.folderOf(file), start, isWorld);
            for (Path above = start.getParent(); found.isEmpty() && above != null; above = above.getParent()) {
                found = readAll(above, start, false);
            }
            return found;
        });
    }

    /** Only beside the world must all be in order. A folder further off may be unreadable, or somebody else's. */
    private Optional<ClassDefaults> readAll(Path folder, Path start, boolean besideWorld) {
        ClassDefaults defaults = new ClassDefaults();
        boolean found = false;
        for (Path file : besideWorld || Files.isReadable(folder) ? projectsIn(folder) : List.<Path>of()) {
            try {
                Node project = files.open(file);
                found |= BadInputException.within(file, () -> {
                    if (!absolute(folder).equals(start) && !holds(file, project, start)) {
                        return false;
                    }
                    defaults.add(project);
                    addObjectTypes(file, project, defaults);
                    return true;
                });
            } catch (BadInputException e) {
                if (besideWorld) {
                    throw e;
                }
                warn.accept(e.getMessage() + "; its classes are not used");
            }
        }
        return found ? Optional.of(defaults) : Optional.empty();
    }

    /** Tiled 1.8 names this file in every project, and writes it only once there are types. */
    private void addObjectTypes(Path file, Node project, ClassDefaults defaults) {
        try {
            Path types = TiledFiles.beside(file, project.text("objectTypesFile"));
            if (Files.isRegularFile(types)) {
                defaults.addObjectTypes(types, files.open(types));
            }
        } catch (BadInputException e) {
            warn.accept(e.getMessage() + "; its classes are not used");
        }
    }

    private static boolean holds(Path file, Node project, Path folder) {
        JsonNode folders = project.json().path("folders");
        return folders.isEmpty()
                || folders.valueStream()
                        .anyMatch(listed -> folder.startsWith(absolute(TiledFiles.beside(file, listed.asText()))));
    }

    private static List<Path> projectsIn(Path folder) {
        // macOS leaves ._ files in archives.
        return TiledFiles.filesIn(folder, name -> name.endsWith(".tiled-project") && !name.startsWith("._"));
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
