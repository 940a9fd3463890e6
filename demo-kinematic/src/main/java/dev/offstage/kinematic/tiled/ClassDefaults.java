package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The default properties of classes, from the Tiled projects beside a world. Maps store only what differs from them. */
final class ClassDefaults {
    private final Map<String, List<Node>> members = new HashMap<>();

    ClassDefaults(TiledFiles files, Path world) {
        for (Path file : TiledFiles.siblings(world)) {
            String name = TiledFiles.nameOf(file);
            if (name.endsWith(".tiled-project") && !name.startsWith("._")) { // macOS leaves ._ files in archives.
                Node project = files.open(file);
                try {
                    project.list("propertyTypes").forEach(this::add);
                } catch (BadInputException e) {
                    throw e.at(file);
                }
            }
        }
    }

    Properties of(String className) {
        return new Properties().add(members.getOrDefault(Words.key(className), List.of()));
    }

    private void add(Node type) {
        if (type.text("type").equals("class")) {
            members.putIfAbsent(Words.key(type.text("name")), type.list("members"));
        }
    }
}
