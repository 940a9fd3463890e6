package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code run}. */
@CommandLine.Command(name = "run", description = "Runs a factory without a window, and reports.")
final class RunCommand extends Subcommand {
    static final int DEFAULT_TICKS = 3600;

    @Mixin
    private WorldArgument world = new WorldArgument();

    @Option(names = "--ticks", paramLabel = "N", description = "Ticks to run, at 60 a second. Default: 3600.")
    private @Nullable Integer ticks;

    @Option(names = "--script", paramLabel = "FILE", description = "Commands to play instead.")
    private @Nullable Path scriptFile;

    @Option(
            names = "--fidelity",
            paramLabel = "auto|real|physics|abstract",
            description =
                    "auto, the default, makes only the focused room real; the others hold every room at that level.")
    private Detail detail = Detail.AUTO;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        Script script = script();
        Game game = Game.builder(world.read(err()).plan())
                .detail(detail)
                .history(script.rewinds())
                .build();
        long start = System.nanoTime();
        try (ProgressBar progress = new ProgressBar(err(), script.ticks(), "ticks")) {
            script.play(command -> play(game, command, progress));
        }
        RunReport report = new RunReport(game, script.ticks(), (System.nanoTime() - start) / 1e9);
        if (json) {
            out().println(report.json().toPrettyString());
        } else {
            report.print(out());
        }
        return Main.DONE;
    }

    private Script script() {
        if (scriptFile != null) {
            if (ticks != null) {
                throw new BadInputException("give --ticks or --script, not both");
            }
            Script script = Script.read(scriptFile);
            if (script.steps().isEmpty()) {
                err().println("warning: " + scriptFile + ": it holds no commands");
            }
            return script;
        }
        Command run = BadInputException.within("--ticks", () -> new Command.Run(ticks == null ? DEFAULT_TICKS : ticks));
        return new Script(List.of(new Script.Step(world.toString(), run)));
    }

    private void play(Game game, Command command, ProgressBar progress) {
        if (command instanceof Command.Run run) {
            for (int i = 0; i < run.ticks(); i++) {
                game.step();
                progress.advance();
            }
        } else if (command instanceof Command.Load load) {
            game.load(load.file()).forEach(note -> err().println("note: " + load.file() + ": " + note));
        } else {
            game.apply(command);
        }
    }
}
