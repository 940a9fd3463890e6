package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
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
import java.util.stream.Stream;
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

    @Option(names = "--replay", paramLabel = "FILE", description = "Open a replay, to watch, scrub and play on from.")
    private @Nullable Path replayFile;

    @Option(names = "--record", paramLabel = "FILE", description = "Also write the session as a replay.")
    private @Nullable Path recordFile;

    @Option(
            names = "--autosave",
            paramLabel = "SECONDS",
            description = "The time between autosaves, or 0 for none. Default: 60.")
    private int autosaveSeconds = 60;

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
        checkOptions();
        Script script = scriptFile == null ? null : Script.read(scriptFile);
        Screening screening = replayFile == null ? null : new Screening(replayFile, Game.Builder::unlimitedHistory);
        TiledWorld factory = world.read(err());
        boolean windowed = hasDisplay();
        Session session = screening != null
                ? new Session(screening.game(), saveFile)
                : windowed && world.file == null
                        ? new Session(Town.plan(), saveFile)
                        : new Session(factory, world.file, saveFile);
        if (recordFile != null) {
            RecordFile.requireApart(recordFile, factory, script, scriptFile, replayFile, saveFile);
            session.files().record(recordFile);
        }
        try (session) {
            long start = System.nanoTime();
            long ticks = screening == null ? 0 : screen(screening, session);
            Script opening = script != null ? script : run(screening != null ? 0 : openingTicks(session, windowed));
            session.play(opening);
            RunReport report =
                    new RunReport(session.game(), ticks + opening.ticks(), (System.nanoTime() - start) / 1e9);
            if (!windowed || !show(session, screening != null && script == null)) {
                report.print(out());
            }
        }
        return screening == null || screening.divergence().isEmpty() ? Main.DONE : Main.DIVERGED;
    }

    private void checkOptions() {
        Numbers.require("--autosave", autosaveSeconds, 0, Integer.MAX_VALUE);
        if (replayFile != null && world.file != null) {
            throw new BadInputException("a replay holds its own world; leave out " + world.file);
        }
    }

    private boolean hasDisplay() {
        try {
            Window.requireDisplay();
            return true;
        } catch (NoDisplayException e) {
            doWithout(e);
            return false;
        }
    }

    /** Says whether that was possible. */
    private boolean show(Session session, boolean fromOldest) {
        if (fromOldest) {
            session.transport().toOldest();
            session.prompts().dismiss();
        }
        session.selection().showpieceOf(session.room());
        try {
            if (screenshot != null) {
                Window.screenshot(session, screenshot);
            }
            if (film != null) {
                Film.write(session, film);
            } else if (screenshot == null) {
                if (autosaveSeconds > 0) {
                    session.files().autosave().every(autosaveSeconds);
                }
                Window.open(session);
            }
            return true;
        } catch (NoDisplayException e) {
            doWithout(e);
            return false;
        }
    }

    private void doWithout(NoDisplayException e) {
        if (screenshot != null || film != null) {
            throw new BadInputException((film != null ? film + ": a film" : screenshot + ": a screenshot")
                    + " needs a display (" + e.getMessage() + "); on a server, run this under xvfb-run");
        }
        err().println("There is no display to open a window on (" + e.getMessage()
                + "), so this is a run without one.");
    }

    /** Plays the whole replay into the game's history, so that all of it can be scrubbed. Returns its ticks. */
    private long screen(Screening screening, Session session) {
        long ticks = screening.replay().lastTick() - screening.game().tick();
        long played;
        try (ProgressBar progress = new ProgressBar(err(), ticks, "ticks")) {
            played = screening.playTo(Long.MAX_VALUE, progress::advance);
        }
        Stream.concat(screening.notes().stream(), screening.divergence().stream())
                .forEach(note -> {
                    err().println("note: " + replayFile + ": " + Words.printable(note));
                    session.notices().complain(replayFile + ": " + note);
                });
        return played;
    }

    private static int openingTicks(Session session, boolean windowed) {
        int rooms = session.game().plan().rooms().size();
        return windowed ? Math.min(HEAD_START_TICKS, HEAD_START_ROOM_TICKS / rooms) : RunCommand.DEFAULT_TICKS;
    }

    private Script run(int ticks) {
        return new Script(List.of(new Script.Step(world.toString(), new Command.Run(ticks))));
    }
}
