package dev.offstage.history.save.internal;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.history.save.internal.file.Decoder;
import dev.offstage.history.save.internal.format.Migrations;
import dev.offstage.history.save.internal.format.SavedWorld;
import dev.offstage.history.save.internal.format.WorldReader;
import dev.offstage.history.save.internal.names.Resolver;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Replaces a world's logical state. If that is refused, or the game throws, the world is put back as it was. */
public final class Loading {
    private Loading() {}

    /** Gives the notes on what did not carry over as it was. */
    public static Set<String> load(Kernel kernel, SaveOptions options, int savedVersion, byte[] body) {
        Set<String> notes = new LinkedHashSet<>();
        replace(kernel, () -> read(kernel, options, savedVersion, body, notes));
        return notes;
    }

    /** Its own world takes the image as it is. Any other has tables and shared objects of its own, and loads a save. */
    public static Set<String> restore(Kernel kernel, SaveOptions options, CapturedWorld captured) {
        if (!captured.engine.equals(kernel.engine())) {
            return load(kernel, options, options.version(), captured.body());
        }
        replace(kernel, () -> captured.engine.imageOf(captured.image));
        return Set.of();
    }

    /** The caller undoes whatever reading does to the world. */
    static Image read(Kernel kernel, SaveOptions options, int savedVersion, byte[] body, Set<String> notes) {
        Migrations migrations = options.migrations().since(savedVersion);
        Resolver names = new Resolver(kernel.engine().model(), options.allowed(), migrations.renames(), notes);
        return Decoder.guard(() -> new WorldReader(kernel.entities(), kernel.engine(), names, notes)
                .read(new SavedWorld(Decoder.inColumns(body), migrations)));
    }

    private static void replace(Kernel kernel, Supplier<Image> image) {
        StateEngine engine = kernel.engine();
        boolean whole = !engine.isTorn(kernel.entities().allocator().main());
        FrozenImage backup = engine.freeze();
        try {
            Image loaded = image.get();
            engine.replace(loaded);
            engine.freezeNextAgainst(loaded);
        } catch (RuntimeException e) {
            if (whole) {
                rollBack(engine, backup, e);
            }
            throw e instanceof OffstageException ? e : new OffstageException("the game rejected its state: " + e, e);
        }
    }

    /** Even reading can disturb the world, since it runs constructors that may draw random numbers. */
    private static void rollBack(StateEngine engine, FrozenImage backup, RuntimeException cause) {
        try {
            engine.undo(engine.imageOf(backup));
        } catch (RuntimeException again) {
            if (!again.equals(cause)) {
                cause.addSuppressed(again);
            }
        }
    }
}
