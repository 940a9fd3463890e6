package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.plan.ObjectPlan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A temporary folder to write small Tiled files into. */
abstract class MapFolder {
    @TempDir
    Path folder;

    static String map(String attributes, String content) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map width=\"30\" height=\"17\" tilewidth=\"32\" tileheight=\"32\" "
                + attributes + ">\n" + content + "\n</map>\n";
    }

    static String layer(String objects) {
        return "<objectgroup>" + objects + "</objectgroup>";
    }

    /** An object of 10 by 20 at the origin, with properties given as name and value in turn. */
    static String object(int id, String className, String... properties) {
        return "<object id='" + id + "' type='" + className + "' width='10' height='20'>" + properties(properties)
                + "</object>";
    }

    static String properties(String... namesAndValues) {
        return IntStream.range(0, namesAndValues.length / 2)
                .mapToObj(i ->
                        "<property name='" + namesAndValues[2 * i] + "' value='" + namesAndValues[2 * i + 1] + "'/>")
                .collect(Collectors.joining("", "<properties>", "</properties>"));
    }

    /** Single quotes become double ones, which keeps JSON in a test readable. */
    Path write(String name, String text) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    TiledWorld read(String content) {
        return TiledWorld.read(write("room.tmx", map("", content)));
    }

    List<ObjectPlan> objects(String content) {
        return read(content).plan().rooms().get(0).objects();
    }
}
