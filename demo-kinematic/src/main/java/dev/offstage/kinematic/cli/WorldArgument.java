package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The optional world that most commands take. */
final class WorldArgument {
    @Parameters(
            arity = "0..1",
            paramLabel = "WORLD",
            description = "A Tiled .world file or a single map. Default: the built-in factory.")
    @Nullable
    Path file;

    /** Reads the world, and prints its warnings. */
    TiledWorld read(PrintWriter err) {
        TiledWorld world = file == null ? TiledWorld.builtIn() : TiledWorld.read(file);
        world.warnings().forEach(warning -> err.println("warning: " + Words.printable(warning)));
        return world;
    }

    /** How messages name it. */
    @Override
    public String toString() {
        return file == null ? "the built-in factory" : file.toString();
    }
}
