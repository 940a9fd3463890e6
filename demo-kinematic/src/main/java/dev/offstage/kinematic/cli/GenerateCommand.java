package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.tiled.TiledWriter;
import dev.offstage.kinematic.town.Town;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
            description = "Created if need be. Generated files that nobody has edited are replaced.")
    private Path folder = Path.of("");

    @Option(names = "--force", description = "Also replace files that were edited, or that generate did not write.")
    private boolean force;

    @Override
    public Integer call() {
        WorldPlan plan = plan();
        Path world = folder.resolve("factory.world");
        List<Path> files = Stream.concat(
                        Stream.of(world), plan.rooms().stream().map(room -> TiledWriter.mapFile(world, room)))
                .toList();
        GeneratedFiles generated = new GeneratedFiles(folder);
        if (!force) {
            files.forEach(generated::requireReplaceable);
        }
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw BadInputException.of(folder, e);
        }
        TiledWriter.write(plan, world);
        generated.add(files);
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
