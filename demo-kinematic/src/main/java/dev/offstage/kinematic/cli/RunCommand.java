package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Recorder;
import dev.offstage.kinematic.factory.Sleep;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code run}. */
@CommandLine.Command(name = "run", footer = Help.RUN, description = "Runs a factory without a window, and reports.")
final class RunCommand extends Subcommand {
    static final int DEFAULT_TICKS = 3600;

    /** Of a sleep, between two updates of the progress bar. */
    private static final Duration SLICE = Duration.ofMillis(200);

    @Mixin
    private WorldArgument world = new WorldArgument();

    @Option(names = "--ticks", paramLabel = "N", description = "Ticks to run, at 60 a second. Default: 3600.")
    private @Nullable Integer ticks;

    @Option(names = "--script", paramLabel = "FILE", description = "Commands to play instead.")
    private @Nullable Path scriptFile;

    @Option(names = "--record", paramLabel = "FILE", description = "Also write the session as a replay.")
    private @Nullable Path replayFile;

    @Mixin
    private RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Script script = script();
        TiledWorld factory = world.read(err());
        if (replayFile != null) {
            RecordFile.requireApart(replayFile, factory, script, scriptFile);
        }
        Game.Builder builder = Game.builder(factory.plan()).detail(options.detail);
        Game game = (script.rewinds() ? builder.unlimitedHistory() : builder).build();
        long start = System.nanoTime();
        try (ProgressBar progress = new ProgressBar(err(), script.ticks(), "ticks");
                Recorder recorder = replayFile == null ? null : game.record(replayFile)) {
            script.play(command -> play(game, command, progress));
            if (recorder != null && script.rewinds()) {
                game.timeline().record(); // The replay ends where the script does, though that be in the past.
            }
        }
        RunReport report = new RunReport(game, script.ticks(), (System.nanoTime() - start) / 1e9);
        if (options.json) {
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
        } else if (command instanceof Command.Sleep asked) {
            Sleep sleep = game.sleep(asked.ticks());
            for (boolean done = false; !done; ) {
                long before = game.tick();
                done = sleep.resume(SLICE);
                progress.advance(game.tick() - before);
            }
        } else if (command instanceof Command.Load load) {
            game.load(load.file()).forEach(note -> err().println("note: " + load.file() + ": " + note));
        } else {
            game.apply(command);
        }
    }
}
