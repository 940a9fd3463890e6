package dev.offstage.core.internal.save;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.format.CodeUpdate;
import dev.offstage.core.internal.save.format.Definitions;
import dev.offstage.core.internal.save.format.Migrations;
import dev.offstage.core.internal.save.format.Prebuilder;
import dev.offstage.core.internal.save.format.SavedWorld;
import dev.offstage.core.internal.save.format.WorldReader;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.CodedNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Replaces a world's logical state. If that is refused, or the game throws, the world is put back as it was. */
public final class Loading {
    /** The shares of a load's time that go to reading the save into an image, and of a preparation's that go to parsing. */
    private static final double READING = 0.6;

    private static final double PARSING = 0.3;

    private Loading() {}

    /** Begins to read a body. */
    public static SavedWorld open(SaveOptions options, int version, long tick, byte[] body) {
        return Decoder.guard(() -> new SavedWorld(version, tick, body, options.migrations(), new LinkedHashSet<>()));
    }

    /** A save that has been parsed and migrated for one world, with its immutable values built. It can be loaded once. */
    public record Prepared(Kernel kernel, SavedWorld saved, List<Class<?>> classes) {}

    /** Does the part of a load that needs no world, on any thread. */
    public interface Preparation {
        /** Returns null for a save that will be refused: the load says why, and where in the world. */
        @Nullable
        Prepared run(int version, long tick, byte[] body, DoubleConsumer progress);
    }

    /** Call on the world's thread. Play may go on afterwards. */
    public static Preparation preparation(Kernel kernel, SaveOptions options) {
        Model model = kernel.engine().model();
        Set<String> notes = new LinkedHashSet<>();
        Function<Renames, Resolver> resolver = Resolver.detached(model, options.allowed(), notes);
        List<ComponentTable> tables = List.copyOf(model.components());
        Map<CodedNames, List<String>> coded = new HashMap<>();
        kernel.codedNames().forEach(it -> coded.put(it, List.copyOf(it.names())));
        return (version, tick, body, progress) -> {
            try {
                return Decoder.guard(() -> {
                    SavedWorld saved = new SavedWorld(version, tick, body, options.migrations(), notes);
                    Resolver names = resolver.apply(saved.migrations().renames());
                    tables.forEach(names.types()::addTable);
                    saved.parseAll(names, done -> progress.accept(PARSING * done));
                    Set<String> rewritten = new HashSet<>();
                    coded.forEach((sort, present) -> rewritten.addAll(
                            CodeUpdate.isNeeded(saved, sort.sort(), present) ? sort.holders() : List.of()));
                    Prebuilder.build(saved, names, rewritten, done -> progress.accept(PARSING + (1 - PARSING) * done));
                    return new Prepared(kernel, saved, names.types().declared());
                });
            } catch (OffstageException refused) {
                return null;
            }
        };
    }

    /**
     * Returns the notes on what did not carry over as it was.
     *
     * @param built the classes of the values that have been built already
     */
    public static Set<String> load(
            Kernel kernel, SaveOptions options, SavedWorld saved, List<Class<?>> built, DoubleConsumer progress) {
        WorldReader reader = reader(kernel, options, saved, built);
        InitialEntities initial =
                Decoder.guard(() -> new InitialEntities(kernel, saved.manifest(), saved.version() < options.version()));
        FrozenImage backup = kernel.engine().freeze();
        Definitions definitions = new Definitions(kernel.engine().model(), saved, backup);
        Supplier<Image> read = () -> {
            definitions.resetConstants();
            Image image = Decoder.guard(() -> reader.read(done -> progress.accept(READING * done)));
            definitions.keepUpdated(image, saved.version() < options.version());
            return image;
        };
        replace(kernel, backup, read, () -> {
            reader.finish();
            kernel.input().setWaiting(new CommandCodec(kernel, options).decodeWaiting(saved));
            initial.noteRemoved(
                    () -> saved.migrations().ofWorld().forEach(step -> migrate(kernel, step, saved)), saved.notes());
            kernel.entities().settle();
            reader.hearNewThresholds();
            definitions.report();
        });
        return saved.notes();
    }

    private static WorldReader reader(Kernel kernel, SaveOptions options, SavedWorld saved, List<Class<?>> built) {
        Resolver names = Resolver.of(
                kernel.engine().model(), options.allowed(), saved.migrations().renames(), saved.notes());
        built.forEach(names.types()::allow);
        return new WorldReader(kernel, saved, names, saved.version() < options.version());
    }

    private static void migrate(Kernel kernel, Migrations.OfWorld step, SavedWorld saved) {
        kernel.entities().settle();
        try {
            step.change().accept(kernel.entities().world(), saved);
        } catch (RuntimeException e) {
            kernel.activity().interrupt(); // Derived state may be half made, so undoing the load has to rebuild it.
            throw new OffstageException("the migration of the world to version " + step.version() + " threw " + e, e);
        }
    }

    /** Takes a world back to a capture of its own, which needs no names. */
    public static void restore(Kernel kernel, CapturedWorld captured) {
        replace(
                kernel,
                kernel.engine().freeze(),
                () -> captured.engine.imageOf(captured.image),
                () -> kernel.input().setWaiting(captured.waiting));
    }

    /** Reads a save without loading it. The caller undoes whatever reading does to the world. */
    static void read(Kernel kernel, SaveOptions options, SavedWorld saved) {
        Decoder.guard(() -> reader(kernel, options, saved, List.of()).read(done -> {}));
    }

    private static void replace(Kernel kernel, FrozenImage backup, Supplier<Image> image, Runnable afterwards) {
        StateEngine engine = kernel.engine();
        boolean whole = !engine.isTorn(kernel.entities().allocator().main());
        InputEntry head = kernel.input().head();
        List<InputLog.Waiting> waiting = kernel.input().waiting();
        try {
            Image loaded = image.get();
            engine.replace(loaded);
            engine.freezeNextAgainst(loaded);
            afterwards.run();
        } catch (Throwable e) {
            if (whole) {
                rollBack(engine, backup, e);
                kernel.input().moveTo(head);
                kernel.input().setWaiting(waiting);
            }
            if (e instanceof OffstageException || e instanceof Error) {
                throw e;
            }
            throw new OffstageException("the game rejected its state: " + e, e);
        }
    }

    /** Even reading can disturb the world, since it runs constructors that may draw random numbers. */
    private static void rollBack(StateEngine engine, FrozenImage backup, Throwable cause) {
        try {
            engine.undo(engine.imageOf(backup));
        } catch (Throwable again) {
            if (!again.equals(cause)) {
                cause.addSuppressed(again);
            }
        }
    }
}
