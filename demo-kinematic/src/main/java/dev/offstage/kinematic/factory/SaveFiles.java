package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.FileKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Kinematic's saves. A file that cannot be written or read is the user's to fix, and leaves the game as it was. */
final class SaveFiles {
    static final Saves SAVES = Saves.builder("Kinematic")
            .version(2)
            .update(2, FirstSaves::toVersion2)
            .build();

    private SaveFiles() {}

    static void save(World world, Path file) {
        FileKind.SAVE.requireMayReplace(file);
        attempt(() -> SAVES.save(world, file));
    }

    /** Reads a save, or the newest whole autosave in a folder. */
    static Capture read(Path file) {
        FileKind.refuseReplay(file);
        return attempt(() -> Files.isDirectory(file)
                ? SAVES.autosaves(file, 1)
                        .readNewest()
                        .orElseThrow(() -> new BadInputException(file + ": is a folder without autosaves, not a file"))
                : SAVES.read(file));
    }

    /** Returns what was skipped or did not carry over. */
    static List<String> restore(World world, Capture save, Path file) {
        return BadInputException.within(file, () -> attempt(() -> save.restore(world)))
                .notes();
    }

    static void attempt(Runnable work) {
        attempt(() -> {
            work.run();
            return true;
        });
    }

    /** Passes on what Offstage says of a file as a complaint to the user. */
    static <T> T attempt(Supplier<T> work) {
        try {
            return work.get();
        } catch (OffstageException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }
}
