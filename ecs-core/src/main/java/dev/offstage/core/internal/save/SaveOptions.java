package dev.offstage.core.internal.save;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.save.format.Manifest;
import dev.offstage.core.internal.save.format.Migrations;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.Model;
import java.util.HashSet;
import java.util.List;

/**
 * What one game has said about its saves.
 *
 * @param allowed the classes that no field's declaration leads to
 * @param savesTransient true for the states in a replay
 */
public record SaveOptions(
        String game,
        int version,
        List<Class<?>> allowed,
        Migrations migrations,
        int maxUnpackedBytes,
        boolean savesTransient) {
    /** The same for the states in a replay, which hold all that rewinds. */
    public SaveOptions forReplay() {
        return new SaveOptions(game, version, allowed, migrations, maxUnpackedBytes, true);
    }

    /** Refuses to write what loading would refuse. */
    public void requireWithinLimit(byte[] body) {
        if (body.length > maxUnpackedBytes) {
            throw new OffstageException("it takes " + body.length + " bytes unpacked, and the limit is "
                    + maxUnpackedBytes + ". Raise Saves.Builder.maxUnpackedBytes.");
        }
    }

    Manifest manifestOf(Kernel kernel, FrozenImage image) {
        Model model = kernel.engine().model();
        Manifest manifest = Manifest.of(kernel, image, migrations.renames());
        return savesTransient
                ? manifest.withParts(model, Resolver.of(model, allowed, new Renames(List.of()), new HashSet<>()))
                : manifest;
    }
}
