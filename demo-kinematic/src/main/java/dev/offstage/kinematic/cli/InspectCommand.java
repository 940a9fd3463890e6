package dev.offstage.kinematic.cli;

import dev.offstage.inspector.Inspector;
import dev.offstage.kinematic.factory.Inspection;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.window.play.Session;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inspect}. */
@CommandLine.Command(
        name = "inspect",
        description = "Serves the inspector's page on a save or a replay, without a window, until it is ended.")
final class InspectCommand extends Subcommand {
    /** The built-in factory starts this far in, with a past to look at. */
    private static final int HEAD_START_TICKS = 1500;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A save or a replay. Default: the built-in factory, running.")
    private @Nullable Path file;

    @Option(names = "--against", paramLabel = "FILE", description = "A second replay, to show beside the first.")
    private @Nullable Path against;

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on. Default: any that is free.")
    private int port;

    @Override
    public Integer call() {
        Inspector.Builder builder = Inspecting.on(port, out());
        if (file != null && against != null) {
            Inspection.compare(builder.build(), file, against);
        } else if (file != null) {
            Inspection.open(builder.build(), file);
        } else if (against != null) {
            throw new BadInputException("--against compares two replays; name the first as well");
        } else {
            Session session = new Session(TiledWorld.builtIn().plan(), Path.of("kinematic.sav"));
            session.apply(new Command.Run(HEAD_START_TICKS));
            session.inspectorPage().start(builder);
            Inspecting.playOn(session);
        }
        return Main.DONE;
    }
}
