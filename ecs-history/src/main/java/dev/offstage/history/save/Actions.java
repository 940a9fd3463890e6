package dev.offstage.history.save;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.history.save.internal.file.Disk;
import java.io.IOException;

/** The checks at the start of a save or a load, and the wording of its refusal. */
final class Actions {
    private Actions() {}

    /** Puts "Cannot" and the action before the message of a refusal, which is the end of a sentence. */
    static <T> T attempt(String action, Disk.Work<T> work) {
        try {
            return work.run();
        } catch (OffstageException e) {
            throw new OffstageException("Cannot " + action + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new OffstageException("Cannot " + action + ": it cannot be read (" + e + ").", e);
        }
    }

    static Kernel kernelBetweenTicks(World world, String verb) {
        Kernel kernel = world.getSystem(Kernel.class);
        if (kernel == null) {
            throw new OffstageException("Cannot " + verb + " a world without Offstage. Add Core or History to it.");
        }
        kernel.activity().requireBetweenTicks(verb);
        return kernel;
    }
}
