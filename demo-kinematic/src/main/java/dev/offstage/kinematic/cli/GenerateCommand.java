package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.tiled.TiledWriter;
import dev.offstage.kinematic.town.Town;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code generate}. */
@CommandLine.Command(name = "generate", description = "Writes a working factory as DIR/factory.world and its maps.")
final class GenerateCommand extends Subcommand {
    @Option(names = "--rooms", paramLabel = "N", description = "Each has 20 machines and 20 obstacles.")
    private @Nullable Integer rooms;

    @Option(names = "--town", description = "In place of --rooms: the world that play opens, to edit or check.")
    private boolean town;

    @Option(names = "--seed", paramLabel = "S", description = "The same seed gives the same factory. Default: 0.")
    private long seed;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Created if need be. A factory that was generated there before is replaced.")
    private Path folder = Path.of("");

    @Override
    public Integer call() {
        WorldPlan plan = plan();
        Path world = folder.resolve("factory.world");
        for (RoomPlan room : Files.exists(world) ? List.<RoomPlan>of() : plan.rooms()) {
            Path map = folder.resolve(room.name() + ".tmx");
            if (Files.exists(map)) {
                throw new BadInputException(
                        map + ": exists, and is not part of a generated factory; choose another folder");
            }
        }
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw BadInputException.of(folder, e);
        }
        TiledWriter.write(plan, world);
        out().println("Wrote " + Table.count(plan.rooms().size(), "room") + " to " + world);
        return Main.DONE;
    }

    private WorldPlan plan() {
        Integer count = rooms;
        if (town == (count != null)) {
            throw new BadInputException("give either --rooms N or --town");
        }
        if (count != null) {
            return BadInputException.within("--rooms", () -> FactoryGenerator.generate(count, seed));
        }
        if (seed != 0) {
            throw new BadInputException("there is only one town; --seed goes with --rooms");
        }
        return Town.plan();
    }
}
