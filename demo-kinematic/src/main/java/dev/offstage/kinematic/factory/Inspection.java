package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.inspector.Inspector;
import java.nio.file.Path;

/** Hands Kinematic's games and files to the inspector. A bad file, or a port that is taken, is a {@code BadInputException}. */
public final class Inspection {
    private Inspection() {}

    /** Serves a game while it is played. */
    public static void attach(Inspector inspector, Game game) {
        SaveFiles.attempt(() -> inspector.attach(game.world()));
    }

    /** Makes a move that the page has asked for. Its tick or branch may have gone since. */
    public static void move(Runnable move) {
        SaveFiles.attempt(move);
    }

    /** Serves a save or a replay, until the thread is interrupted. */
    public static void open(Inspector inspector, Path file) {
        SaveFiles.attempt(() -> inspector.open(Inspection::emptyWorld, SaveFiles.SAVES, file));
    }

    /** The same for two replays side by side. */
    public static void compare(Inspector inspector, Path left, Path right) {
        SaveFiles.attempt(() -> inspector.compare(Inspection::emptyWorld, SaveFiles.SAVES, left, right));
    }

    private static World emptyWorld() {
        return Assembly.newWorld(Assembly.unlimitedHistory(), false, configuration -> {});
    }
}
