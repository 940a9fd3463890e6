package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.FileKind;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.town.Town;
import dev.offstage.kinematic.window.Film;
import dev.offstage.kinematic.window.NoDisplayException;
import dev.offstage.kinematic.window.Window;
import dev.offstage.kinematic.window.play.NewSessions;
import dev.offstage.kinematic.window.play.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code play}. */
@CommandLine.Command(name = "play", footer = Help.PLAY, description = "Opens a factory in a window.")
final class PlayCommand extends Subcommand {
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

    @Option(names = "--screenshot", paramLabel = "PNG", description = "Save one frame of 1440 by 818 pixels, and exit.")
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

    @Option(
            names = "--inspect",
            arity = "0..1",
            paramLabel = "PORT",
            parameterConsumer = Inspecting.OptionalPort.class,
            description = "Also serve the inspector's page. Default: on any free port.")
    private @Nullable Integer inspectorPort;

    @Override
    public Integer call() {
        checkOptions();
        Script script = scriptFile == null ? null : Script.read(scriptFile);
        if (screenshot == null && film == null) { // Even the search for a display takes a second.
            err().println("Starting the factory. That takes a few seconds.");
        }
        NoDisplayException noDisplay = lackOfDisplay();
        boolean windowed = noDisplay == null;
        Screening screening = replayFile == null ? null : new Screening(replayFile, Game.Builder::unlimitedHistory);
        TiledWorld factory = world.read(err());
        if (noDisplay != null) {
            doWithout(noDisplay);
        }
        Session session = screening != null
                ? new Session(screening.game(), saveFile)
                : windowed && world.file == null
                        ? new Session(Town.plan(), saveFile)
                        : new Session(factory, world.file, saveFile);
        serveInspector(session);
        if (recordFile != null) {
            RecordFile.requireApart(recordFile, factory, script, scriptFile, replayFile, saveFile);
            session.files().record(recordFile);
        }
        try (session) {
            long start = System.nanoTime();
            long ticks = screening == null ? 0 : screen(screening, session);
            if (script != null) {
                session.play(script);
                ticks += script.ticks();
            } else if (screening == null) {
                if (windowed) {
                    headStart(session);
                } else {
                    session.play(run(RunCommand.DEFAULT_TICKS));
                }
                ticks = session.game().tick();
            }
            RunReport report = new RunReport(session.game(), ticks, (System.nanoTime() - start) / 1e9);
            if (!windowed || !show(session, screening != null && script == null)) {
                report.print(out());
                if (inspectorPort != null) {
                    out().flush();
                    Inspecting.playOn(session);
                }
            }
        }
        return screening == null || screening.divergence().isEmpty() ? Main.DONE : Main.DIVERGED;
    }

    private void checkOptions() {
        Numbers.require("--autosave", autosaveSeconds, 0, Integer.MAX_VALUE);
        FileKind.SAVE.requireMayReplace(saveFile);
        Stream.of(screenshot, film).filter(Objects::nonNull).forEach(FileKind.PICTURE::requireMayReplace);
        if (replayFile != null && world.file != null) {
            throw new BadInputException("a replay holds its own world; leave out " + world.file);
        }
    }

    private static @Nullable NoDisplayException lackOfDisplay() {
        try {
            Window.requireDisplay();
            return null;
        } catch (NoDisplayException e) {
            return e;
        }
    }

    /** Says whether that was possible. */
    private boolean show(Session session, boolean fromOldest) {
        if (fromOldest) {
            NewSessions.atItsStart(session);
        }
        session.selection().showpieceOf(session.room());
        try {
            if (screenshot != null) {
                Window.screenshot(session, screenshot);
            }
            if (film != null) {
                Film.write(session, film);
            } else if (screenshot == null) {
                Window.open(session, this::prepare);
            }
            return true;
        } catch (NoDisplayException e) {
            doWithout(e);
            return false;
        }
    }

    private void serveInspector(Session session) {
        if (inspectorPort != null) {
            session.inspectorPage().start(Inspecting.on(inspectorPort, out()));
        }
    }

    private void prepare(Session session) {
        serveInspector(session);
        if (autosaveSeconds > 0) {
            session.files().autosave().every(autosaveSeconds);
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

    private void headStart(Session session) {
        try (ProgressBar progress = new ProgressBar(err(), NewSessions.headStartTicks(session), "ticks")) {
            NewSessions.underWay(session, progress::advance);
        }
    }

    /** Plays the whole replay, and returns its ticks. */
    private long screen(Screening screening, Session session) {
        long ticks = screening.replay().lastTick() - screening.game().tick();
        AtomicLong played = new AtomicLong();
        List<String> notes;
        try (ProgressBar progress = new ProgressBar(err(), ticks, "ticks")) {
            LongConsumer advance = progress::advance;
            notes = NewSessions.playThrough(
                    screening, session, Objects.requireNonNull(replayFile), advance.andThen(played::addAndGet));
        }
        notes.forEach(note -> err().println("note: " + Words.printable(note)));
        return played.get();
    }

    private Script run(int ticks) {
        return new Script(List.of(new Script.Step(world.toString(), new Command.Run(ticks))));
    }
}
