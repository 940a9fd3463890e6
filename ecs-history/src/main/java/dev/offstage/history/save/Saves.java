package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.save.CapturedWorld;
import dev.offstage.core.internal.save.DryRun;
import dev.offstage.core.internal.save.Loading;
import dev.offstage.core.internal.save.SaveOptions;
import dev.offstage.core.internal.save.format.Migrations;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.history.save.internal.file.Disk;
import dev.offstage.history.save.internal.file.Header;
import dev.offstage.history.save.internal.file.SaveContent;
import dev.offstage.history.save.internal.file.WriteQueue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Takes {@link Capture}s of a world's logical state, writes them as saves and reads them back. It needs the {@link Core}
 * plugin, not a timeline. One instance serves any number of worlds and threads. Call a method that takes a world on that
 * world's thread, between ticks.
 *
 * <p>Every failure is an {@link OffstageException} that names the file and the cause. A failed save leaves the earlier
 * file whole, and a failed load leaves the world as it was. Streams are left open.
 *
 * <h2>Constants, lambdas and anonymous classes</h2>
 *
 * <p>A save stores a name for each of these, so that it loads as the same object or class, and not as a copy.
 *
 * <ul>
 *   <li>An object in a {@code static final} field, or in an array or collection there, is named by that field.
 *   <li>So is a shared object in a system's final or injected field, and a system's pools, aspects and archetypes.
 *   <li>So is a lambda or a comparator that a field's initializer makes, if its class has a constructor without
 *       arguments. What a lambda captures is saved with it.
 *   <li>An anonymous class is named by the method that declares it and by its supertype, so the compiler may renumber
 *       it. Several of one supertype in one method are told apart by their order. If they have been recompiled, the
 *       report says so. If their number has changed, the load is refused until {@link Update#renameClass} says which is
 *       meant.
 * </ul>
 *
 * <p>A constant that differs from what was saved loads with its new values if it is immutable, or if all its fields are
 * final and plain. If play may have changed it, if it is an element of a collection, or if it is gone, it loads as a
 * copy with the saved values, and a note.
 *
 * <p>Constants are looked for in the classes that the game's systems, components and {@linkplain Builder#allow allowed}
 * classes refer to, directly or through others. The search stays in packages whose names begin with the same two parts
 * as theirs, such as {@code com.example}. Java 22 and later do not say which classes have been initialized. There, the
 * search may initialize a class that declares a constant of a saved type, and a constant whose type is the JDK's alone,
 * such as an {@code int[]}, is found only in a system, a component or an allowed class.
 *
 * <h2>Files from elsewhere</h2>
 *
 * <p>The checksum is verified before the body is unpacked, and no count is believed unless the body is long enough to
 * hold it. A file can make the loader instantiate only components, the JDK's and Kotlin's values and collections, the
 * classes that field declarations lead to with their subclasses, allowed classes, types with a serializer, and the
 * game's own comparators and immutable values. It can have one of the game's classes initialized, to read a constant.
 * The checksum detects damage, not cheating.
 */
public final class Saves {
    private final SaveOptions options;

    private Saves(SaveOptions options) {
        this.options = options;
    }

    /** Starts the saves of one game. A file that was written under another name is refused. */
    public static Builder builder(String game) {
        return new Builder(game);
    }

    /**
     * Copies the world's logical state. That is a small part of the work of a save; any thread can do the rest.
     *
     * <p>A world's first capture copies everything and reads the game's classes, so it costs many times what a later
     * one does. The state of the last capture or load stays in memory for the next to compare with, unless the heap
     * runs short.
     */
    public Capture capture(World world) {
        return capture(world, "capture", "capture the world");
    }

    Capture capture(World world, String verb, String action) {
        Kernel kernel = Actions.kernelBetweenTicks(world, verb);
        kernel.engine().requireWhole(kernel.entities().allocator().main(), action);
        long tick = world.getSystem(Simulation.class).tick();
        Header header = new Header(options.game(), options.version(), tick, Map.of());
        return new Capture(options, header, Actions.attempt(action, () -> CapturedWorld.of(kernel, options)), null);
    }

    /** Captures the world, and {@linkplain Capture#writeTo(Path) writes} the file. */
    public void save(World world, Path file) {
        capture(world, "save", "save " + file).writeTo(file);
    }

    /** The same to a stream. */
    public void save(World world, OutputStream out) {
        capture(world, "save", "save").writeTo(out);
    }

    /** Captures the world now, and writes the file {@linkplain #saveInBackground(Capture, Path) in the background}. */
    public CompletableFuture<Path> saveInBackground(World world, Path file) {
        return saveInBackground(capture(world, "save", "save " + file), file);
    }

    /**
     * Writes the file on Offstage's one saving thread, after the earlier saves to that path. The JVM waits for it when {@code
     * main} returns, and on {@code System.exit}. In a shutdown hook, it writes before it returns. If eight saves are waiting
     * already, it first waits for the oldest.
     *
     * @return has the path once the file is on disk, or fails with an {@link OffstageException}. That is also logged as a
     *     warning and, if nobody looks at it, thrown by the next load of that path. If cancelling succeeds, the file stays as
     *     it was. What you attach may run on any thread, and must then leave the world alone
     */
    public CompletableFuture<Path> saveInBackground(Capture capture, Path file) {
        requireNonNull(capture);
        Path target = Disk.realPath(file);
        return inBackground(target, stillWanted -> capture.write(file, target, stillWanted));
    }

    static CompletableFuture<Path> inBackground(Path target, WriteQueue.Write write) {
        return WriteQueue.OF_THIS_PROCESS.start(target, stillWanted -> {
            try {
                return write.run(stillWanted);
            } catch (OffstageException e) {
                Platform.warn(Saves.class, String.valueOf(e.getMessage())); // nobody may ever look at the result
                throw e;
            }
        });
    }

    /**
     * The autosaves in a folder, of which the newest {@code keep} stay. It touches no file yet.
     *
     * @throws OffstageException if {@code keep} is below 1
     */
    public Autosaves autosaves(Path folder, int keep) {
        if (keep < 1) {
            throw new OffstageException("Autosaves cannot keep " + keep + " files: give 1 or more.");
        }
        return new Autosaves(this, requireNonNull(folder), keep);
    }

    /**
     * What stands in the way of saving the world as it is now, and of loading that save, and what it or a replay would
     * lack: each field's path, with the cause and the fix. It tries them in memory, and leaves the world as it was.
     *
     * <p>A save is stopped by a shared object or a lambda without a key, a class that has to be
     * {@linkplain Builder#allow allowed}, a waiting command that is a lambda, and a cycle through a record or a sorted
     * collection.
     *
     * <p>A save would lack a static field that the code of a tick changes, a plain field or a collection of a screen, an
     * input handler or the game's driver that ticks write to, a system's buffer that changes, and a flag that was set as an
     * unsavable object was made. A replay would lack data in a {@code transient} field that cannot be saved.
     *
     * <p>It takes the game's word for what is derived, and for a {@code transient} asset or callback. It finds the writes
     * to statics and to the collections of screens in class files, so not on Android.
     */
    public Map<String, String> problems(World world) {
        Kernel kernel = Actions.kernelBetweenTicks(world, "try saving");
        kernel.engine().requireWhole(kernel.entities().allocator().main(), "try saving");
        return DryRun.problems(kernel, options);
    }

    /**
     * Replaces every entity of the simulation, and all tracked state, with the file's, and clears the timeline. Entities
     * outside the simulation and time streams stay. It first waits for the saves to that path that are under way.
     *
     * <p>The file's waiting commands replace the world's. The world must have declared its alarms, gauges, tracked
     * state and shared objects, and may reserve no more ids, for outside entities and streams together, than the world
     * that saved.
     *
     * <p>{@code transient} fields load as the constructor without arguments leaves them, which may be private. In a
     * class that has none they are null or zero. {@code @Transient} components are left out. The report mentions all
     * three.
     *
     * <p>Classes are looked for in the class loaders of the world's systems and components first. A component whose
     * class none of them has is dropped, with a note. If it is a mod's, pass it to {@code world.getMapper} before
     * loading.
     *
     * @return what did not carry over as it was, because the game has changed since
     */
    public LoadReport load(World world, Path file) {
        Kernel kernel = Actions.kernelBetweenTicks(world, "load");
        Capture capture = read(file);
        return Actions.attempt("load " + file, () -> capture.restore(kernel));
    }

    /** The same from a stream, of which it takes the bytes of one save and no more. */
    public LoadReport load(World world, InputStream in) {
        Kernel kernel = Actions.kernelBetweenTicks(world, "load");
        Capture capture = read(in);
        return Actions.attempt("load the save", () -> capture.restore(kernel));
    }

    /**
     * Reads, verifies and unpacks a save, once those to that path that are under way are done. It needs no world.
     *
     * @throws OffstageException also if the last background save to that path failed and nobody has looked at that. The next
     *     call reads the older file
     */
    public Capture read(Path file) {
        Throwable failure = WriteQueue.OF_THIS_PROCESS.await(Disk.realPath(file));
        if (failure != null) {
            throw new OffstageException(
                    "Cannot load " + file
                            + ": the last save to it failed, so it holds an earlier game or none. Load it again"
                            + " to accept that. " + failure.getMessage(),
                    failure);
        }
        return Actions.attempt("load " + file, () -> Disk.read(file, this::read));
    }

    /**
     * Reads a save on a thread of its own, and there does the part of loading it that needs no world: parsing, the migrations
     * of classes, and building immutable values. The game may go on using the world. To finish, {@linkplain Capture#restore
     * restore} the result into that world, on its thread.
     *
     * <p>Building records and immutable values initializes their classes on that thread. The constructors of mutable
     * classes and the lookups of shared objects run on the world's.
     *
     * @param progress hears, on the reading thread, of the share that is done, from 0 to 1
     * @return fails with an {@link OffstageException} as {@link #read(Path)} does
     */
    public CompletableFuture<Capture> readInBackground(World world, Path file, DoubleConsumer progress) {
        return prepareInBackground(world, () -> Optional.of(read(file)), progress)
                .thenApply(Optional::orElseThrow);
    }

    CompletableFuture<Optional<Capture>> prepareInBackground(
            World world, Supplier<Optional<Capture>> read, DoubleConsumer progress) {
        requireNonNull(progress);
        Loading.Preparation preparation = Loading.preparation(Actions.kernelBetweenTicks(world, "load"), options);
        Executor ownThread = task -> {
            Thread thread = new Thread(task, "offstage-load");
            thread.setDaemon(true);
            thread.start();
        };
        return CompletableFuture.supplyAsync(
                () -> {
                    Optional<Capture> prepared = read.get().map(capture -> capture.prepared(preparation, progress));
                    progress.accept(1);
                    return prepared;
                },
                ownThread);
    }

    /** Reads a save from a stream, of which it takes the bytes of one save and no more. */
    public Capture read(InputStream in) {
        return Actions.attempt("load the save", () -> read(in, SaveContent.UNKNOWN_SIZE));
    }

    /** The same from what {@link Capture#toBytes} gave. */
    public Capture read(byte[] bytes) {
        return Actions.attempt("load the save", () -> read(new ByteArrayInputStream(bytes), bytes.length));
    }

    private Capture read(InputStream in, long size) throws IOException {
        return captureOf(SaveContent.read(in, size, options.maxUnpackedBytes()));
    }

    Capture captureOf(SaveContent save) {
        save.header().requireLoadable(options);
        return new Capture(options, save.header(), null, save.body());
    }

    /**
     * Reads and verifies only the start of a save, so the rest may still turn out to be damaged. It waits for nothing,
     * and during a save returns the earlier file's. The save of another game is refused; that of a later version is not.
     */
    public SaveHeader header(Path file) {
        return Actions.attempt("read the header of " + file, () -> Disk.read(file, this::header));
    }

    /** The same from a stream, which it leaves somewhere in the save. */
    public SaveHeader header(InputStream in) {
        return Actions.attempt("read the header of the save", () -> header(in, SaveContent.UNKNOWN_SIZE));
    }

    private SaveHeader header(InputStream in, long size) throws IOException {
        Header header = SaveContent.readHeader(in, size, options.maxUnpackedBytes());
        header.requireOf(options.game());
        return new SaveHeader(header);
    }

    /** The same saves, but with transient state. */
    Saves forReplay() {
        return new Saves(options.forReplay());
    }

    SaveOptions options() {
        return options;
    }

    /** Options for {@link Saves}. */
    public static final class Builder {
        private final String game;
        private final List<Class<?>> allowed = new ArrayList<>();
        private final SortedMap<Integer, Update> updates = new TreeMap<>();
        private final Map<String, Class<?>> renames = new HashMap<>();
        private int version = 1;
        private int maxUnpackedBytes = 256 << 20;

        private Builder(String game) {
            this.game = game;
        }

        /**
         * The version of the game's state; 1 by default. Raise it with each {@link #update}. Newer saves are refused.
         *
         * @throws OffstageException if it is below 1
         */
        public Builder version(int version) {
            if (version < 1) {
                throw new OffstageException("The save version is " + version + ": count from 1.");
            }
            this.version = version;
            return this;
        }

        /**
         * Says what a version has changed, for the saves and replays from before it. Updates apply in the order of their
         * versions, and several calls for one version add up.
         */
        public Builder update(int version, Consumer<Update> changes) {
            changes.accept(updates.computeIfAbsent(version, Update::new));
            return this;
        }

        /** Short for an {@link #update} with one {@link Update#migrate}. */
        public Builder migration(int version, Class<?> type, Consumer<SavedObject> change) {
            return update(version, update -> update.migrate(type, change));
        }

        /**
         * As {@link Update#renameClass}, but without a version: it applies to every save that was written without it. Before
         * the old name goes to a new class, give the rename its version, because saves of formats 1 and 2 do not say that.
         */
        public Builder renamed(String oldName, Class<?> type) {
            renames.put(oldName, type);
            return this;
        }

        /**
         * Lets saves hold these classes and their subclasses. Needed only for those that no field's declaration leads to,
         * as in a field of type {@code Object}; saving tells you. They are also searched for constants.
         */
        public Builder allow(Class<?>... types) {
            Collections.addAll(allowed, types);
            return this;
        }

        /**
         * The most that a save may unpack to; 256 MiB by default. A larger one is neither written nor unpacked. Lower it
         * for saves that come from other people.
         *
         * <p>Each save states its unpacked size, and no more than that is ever unpacked. Its objects take several times
         * as much. For a replay, the limit applies to the file, to all its unpacked input, and to each of its saves.
         *
         * @throws OffstageException if it is below 1
         */
        public Builder maxUnpackedBytes(int bytes) {
            if (bytes < 1) {
                throw new OffstageException("maxUnpackedBytes is " + bytes + ": give a positive number.");
            }
            maxUnpackedBytes = bytes;
            return this;
        }

        /**
         * The saves.
         *
         * @throws OffstageException if an update is to a version above {@link #version}
         */
        public Saves build() {
            if (!updates.isEmpty() && updates.lastKey() > version) {
                throw new OffstageException("There is a migration to version " + updates.lastKey() + ", but saves are"
                        + " written as version " + version + ". Call version(" + updates.lastKey() + ").");
            }
            List<Renames.Rename> all = new ArrayList<>(collect(update -> update.renames));
            renames.forEach((old, type) ->
                    all.add(new Renames.Rename(Renames.UNVERSIONED, Renames.Sort.CLASS, type, old, type.getName())));
            Migrations migrations = new Migrations(
                    collect(update -> update.ofClasses), collect(update -> update.ofWorld), new Renames(all));
            return new Saves(new SaveOptions(game, version, List.copyOf(allowed), migrations, maxUnpackedBytes, false));
        }

        private <T> List<T> collect(Function<Update, List<T>> part) {
            return updates.values().stream()
                    .flatMap(update -> part.apply(update).stream())
                    .collect(toList());
        }
    }
}
