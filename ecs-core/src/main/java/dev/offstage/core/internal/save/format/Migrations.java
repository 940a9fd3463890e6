package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import com.artemis.World;
import dev.offstage.core.internal.save.names.Renames;
import java.util.List;
import java.util.function.BiConsumer;

/** The changes that bring an older save up to date, each in the order of their versions. */
public record Migrations(List<OfClass> ofClasses, List<OfWorld> ofWorld, Renames renames) {
    /** A change to each saved object of a class and of its subclasses. */
    public record OfClass(int version, Class<?> type, BiConsumer<SavedFields, Migrator> change) {}

    /** A change to the world once it is loaded. */
    public record OfWorld(int version, BiConsumer<World, SavedWorld> change) {}

    /** Those that a save needs. */
    public Migrations since(int savedVersion, Manifest manifest) {
        return new Migrations(
                ofClasses.stream().filter(it -> it.version() > savedVersion).collect(toList()),
                ofWorld.stream().filter(it -> it.version() > savedVersion).collect(toList()),
                renames.since(savedVersion, manifest::hadRenamed));
    }

    /** Whether any of them may look at any object, so that all of a save has to be parsed before any of it is built. */
    boolean needWholeSave() {
        return !ofClasses.isEmpty()
                || !ofWorld.isEmpty()
                || !renames.of(Renames.Sort.FIELD).isEmpty();
    }
}
