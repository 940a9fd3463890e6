package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file of {@code --record}, which is emptied before anything is played. */
final class RecordFile {
    private RecordFile() {}

    /** Refuses one that is also a file of the world, a save that the script names, or one of the others. */
    static void requireApart(Path file, TiledWorld world, @Nullable Script script, @Nullable Path... others) {
        List<@Nullable Path> needed = new ArrayList<>(Arrays.asList(others));
        needed.addAll(world.files());
        for (Command command : script == null ? List.<Command>of() : script.commands()) {
            if (command instanceof Command.Load load) {
                needed.add(load.file());
            } else if (command instanceof Command.Save save) {
                needed.add(save.file());
            }
        }
        for (Path other : needed) {
            if (other != null && isSame(file, other)) {
                throw new BadInputException(file
                        + ": the session needs this file, and recording would overwrite it; give --record another");
            }
        }
    }

    private static boolean isSame(Path file, Path other) {
        try {
            return (Files.exists(file) && Files.exists(other))
                    ? Files.isSameFile(file, other)
                    : file.toAbsolutePath()
                            .normalize()
                            .equals(other.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }
}
