package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.tiled.TiledWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code generate}. */
@CommandLine.Command(name = "generate", description = "Writes a working factory as DIR/factory.world and its maps.")
final class GenerateCommand extends Subcommand {
    @Option(
            names = "--rooms",
            required = true,
            paramLabel = "N",
            description = "Each has 20 machines and 20 obstacles.")
    private int rooms;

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
        WorldPlan plan = BadInputException.within("--rooms", () -> FactoryGenerator.generate(rooms, seed));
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
        out().println("Wrote " + Table.count(rooms, "room") + " to " + world);
        return Main.DONE;
    }
}
