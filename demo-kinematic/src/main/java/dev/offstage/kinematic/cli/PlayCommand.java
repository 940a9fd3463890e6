package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.town.Town;
import dev.offstage.kinematic.window.Film;
import dev.offstage.kinematic.window.NoDisplayException;
import dev.offstage.kinematic.window.Window;
import dev.offstage.kinematic.window.play.Session;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code play}. */
@CommandLine.Command(name = "play", description = "Opens a factory in a window.")
final class PlayCommand extends Subcommand {
    /** Without a script the window opens this far in, on a factory that is busy and has a past to rewind. */
    private static final int HEAD_START_TICKS = 1500;

    /** Larger worlds get less of a head start, so that the window opens soon. */
    private static final int HEAD_START_ROOM_TICKS = 600_000;

    @Mixin
    private WorldArgument world = new WorldArgument();

    @Option(names = "--script", paramLabel = "FILE", description = "Commands to play before the window opens.")
    private @Nullable Path scriptFile;

    @Option(names = "--screenshot", paramLabel = "PNG", description = "Save one frame to this file, and exit.")
    private @Nullable Path screenshot;

    @Option(
            names = "--film",
            paramLabel = "GIF",
            description = "Save an animation of rewinding into the room above, and exit.")
    private @Nullable Path film;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "The file for quick save and quick load. Default: kinematic.sav.")
    private Path saveFile = Path.of("kinematic.sav");

    @Override
    public Integer call() {
        TiledWorld factory = world.read(err());
        Script script = scriptFile == null ? null : Script.read(scriptFile);
        try {
            Window.requireDisplay();
            show(factory, script);
        } catch (NoDisplayException e) {
            if (screenshot != null || film != null) {
                throw new BadInputException((film != null ? film + ": a film" : screenshot + ": a screenshot")
                        + " needs a display (" + e.getMessage() + "); on a server, run this under xvfb-run");
            }
            err().println("There is no display to open a window on (" + e.getMessage()
                    + "), so this is a run without one.");
            report(factory, script == null ? run(RunCommand.DEFAULT_TICKS) : script);
        }
        return Main.DONE;
    }

    private void show(TiledWorld factory, @Nullable Script script) {
        Session session =
                world.file == null ? new Session(Town.plan(), saveFile) : new Session(factory, world.file, saveFile);
        int rooms = session.game().plan().rooms().size();
        session.play(script == null ? run(Math.min(HEAD_START_TICKS, HEAD_START_ROOM_TICKS / rooms)) : script);
        session.selection().showpieceOf(session.room());
        if (screenshot != null) {
            Window.screenshot(session, screenshot);
        }
        if (film != null) {
            Film.write(session, film);
        } else if (screenshot == null) {
            Window.open(session);
        }
    }

    private void report(TiledWorld factory, Script script) {
        Session session = new Session(factory, null, saveFile);
        long start = System.nanoTime();
        session.play(script);
        new RunReport(session.game(), script.ticks(), (System.nanoTime() - start) / 1e9).print(out());
    }

    private Script run(int ticks) {
        return new Script(List.of(new Script.Step(world.toString(), new Command.Run(ticks))));
    }
}
