package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.generate.FactoryGenerator;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Makes sessions that are ready to be shown. A file that cannot be used is a {@link BadInputException}. */
public record NewSessions(Path saveFile) {
    /** The window opens this far in, on a factory that is busy and has a past to rewind. */
    private static final int HEAD_START_TICKS = 1500;

    /** Larger worlds get less of a head start, so that the window opens soon. */
    private static final int HEAD_START_ROOM_TICKS = 600_000;

    /** The share of the head start that is run again with every room real, for the opening's speed-up. */
    private static final int COMPARED_PART = 8;

    private static final int MOST_NEARBY = 10;

    public Session world(Path file) {
        TiledWorld world = TiledWorld.read(file);
        Session session = new Session(world, file, saveFile);
        if (!world.warnings().isEmpty()) {
            session.notices().complain(Notices.brief(world.warnings()));
        }
        return underWay(session, () -> {});
    }

    public Session thousandRooms() {
        return underWay(new Session(FactoryGenerator.generate(1000, 0), saveFile), () -> {});
    }

    public Session replay(Path file) {
        Screening screening = new Screening(file, Game.Builder::unlimitedHistory);
        Session session = new Session(screening.game(), saveFile);
        playThrough(screening, session, file, ticks -> {});
        return atItsStart(session);
    }

    /** The replays that the player saved. */
    public List<Path> replaysNearby() {
        return filesUnder(saveFile.resolveSibling(""), 1, ".replay");
    }

    /** The worlds in the working directory and its folders. */
    public List<Path> worldsNearby() {
        return filesUnder(Path.of(""), 2, ".world");
    }

    public static int headStartTicks(Session session) {
        return Math.min(
                HEAD_START_TICKS,
                HEAD_START_ROOM_TICKS / session.game().plan().rooms().size());
    }

    /** Gives a new game its head start, and measures what its abstract rooms save. */
    public static Session underWay(Session session, Runnable afterEachTick) {
        int ticks = headStartTicks(session);
        Script.Step tick = new Script.Step("the head start", new Command.Run(1));
        session.play(new Script(Collections.nCopies(ticks, tick)), afterEachTick);
        if (session.game().plan().rooms().size() > 1) {
            session.compare(ticks / COMPARED_PART);
        }
        return session;
    }

    /** Plays a whole replay into the game's history, so that all of it can be scrubbed. Returns what to tell the player. */
    public static List<String> playThrough(Screening screening, Session session, Path file, LongConsumer progress) {
        screening.playTo(Long.MAX_VALUE, progress);
        List<String> notes = Stream.concat(screening.notes().stream(), screening.divergence().stream())
                .map(note -> file + ": " + note)
                .toList();
        notes.forEach(session.notices()::complain);
        return notes;
    }

    /** Goes back to the first tick of a replay that has been played through. */
    public static Session atItsStart(Session session) {
        session.transport().toOldest();
        session.prompts().dismiss();
        return session;
    }

    private static List<Path> filesUnder(Path folder, int depth, String ending) {
        try (Stream<Path> files =
                Files.find(folder, depth, (file, kind) -> file.toString().endsWith(ending))) {
            return files.sorted().limit(MOST_NEARBY).toList();
        } catch (IOException | UncheckedIOException unreadable) {
            return List.of(); // The player can still type a path.
        }
    }
}
