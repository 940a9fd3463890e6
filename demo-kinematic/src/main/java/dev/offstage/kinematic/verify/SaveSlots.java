package dev.offstage.kinematic.verify;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Gives each game a temporary file in place of the one that random scripts save to, since many play at once. Use it on
 * one thread.
 */
final class SaveSlots implements AutoCloseable {
    /** As scripts name it, so that one which is printed runs as it is. */
    static final Path NAME = Path.of("verify.sav");

    /** Weak, since shortening a script builds thousands of games. */
    private final Map<Game, Path> files = new WeakHashMap<>();

    private final List<Path> made = new ArrayList<>();

    /** The command as this game should play it. */
    Command forGame(Game game, Command command) {
        if (command.equals(new Command.Save(NAME))) {
            return new Command.Save(fileOf(game));
        }
        return command.equals(new Command.Load(NAME)) ? new Command.Load(fileOf(game)) : command;
    }

    @Override
    public void close() {
        for (Path file : made) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw BadInputException.of(file, e);
            }
        }
    }

    private Path fileOf(Game game) {
        return files.computeIfAbsent(game, unused -> {
            try {
                Path file = Files.createTempFile("kinematic", ".sav");
                made.add(file);
                return file;
            } catch (IOException e) {
                throw BadInputException.of(Path.of(System.getProperty("java.io.tmpdir")), e);
            }
        });
    }
}
