package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.history.save.LoadReport;
import dev.offstage.history.save.Saves;
import dev.offstage.kinematic.input.BadInputException;
import java.nio.file.Path;
import java.util.List;

/** Kinematic's saves. A file that cannot be written or read is the user's to fix, and leaves the game as it was. */
final class SaveFiles {
    static final Saves SAVES =
            FirstSaves.describe(Saves.builder("Kinematic").version(2)).build();

    private SaveFiles() {}

    static void save(World world, Path file) {
        try {
            SAVES.save(world, file);
        } catch (OffstageException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Returns what a newer build could not carry over. */
    static List<String> load(World world, Path file) {
        try {
            LoadReport report = SAVES.load(world, file);
            if (report.savedVersion() == FirstSaves.VERSION) {
                FirstSaves.upgrade(world);
            }
            return report.notes();
        } catch (OffstageException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }
}
