package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.FileKind;
import dev.offstage.kinematic.survey.Survey;
import dev.offstage.kinematic.survey.SvgDrawing;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code check}. */
@CommandLine.Command(
        name = "check",
        footer = Help.CHECK,
        description = "Reports a world's rooms, where each product lands, and what nothing feeds.")
final class CheckCommand extends Subcommand {
    @Mixin
    private WorldArgument world = new WorldArgument();

    @Option(names = "--svg", paramLabel = "FILE", description = "Draw the rooms and the paths.")
    private @Nullable Path svg;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        TiledWorld read = world.read(err());
        Survey survey = Survey.of(read.plan());
        if (svg != null) {
            refuseToOverwriteInput(svg, read);
            SvgDrawing.write(read.plan(), survey, svg);
        }
        CheckReport report = new CheckReport(read, survey);
        if (json) {
            out().println(report.json().toPrettyString());
        } else {
            report.print(out());
        }
        return Main.DONE;
    }

    private static void refuseToOverwriteInput(Path svg, TiledWorld read) {
        // "check --svg mine.tmx" is an easy slip, in which the map is not even among the files that were read.
        if (FileKind.hasTiledName(svg) || read.files().stream().anyMatch(file -> isSame(file, svg))) {
            throw new BadInputException(
                    svg + ": --svg would write over a Tiled file; give it a name that ends in .svg");
        }
        FileKind.PICTURE.requireMayReplace(svg);
    }

    private static boolean isSame(Path input, Path output) {
        try {
            return Files.exists(output) && Files.isSameFile(input, output);
        } catch (IOException e) {
            throw BadInputException.of(output, e);
        }
    }
}
