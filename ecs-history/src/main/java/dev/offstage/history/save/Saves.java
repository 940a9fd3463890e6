package dev.offstage.history.save;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.engine.Image;
import dev.offstage.core.internal.engine.StateEngine;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.internal.Decoder;
import dev.offstage.history.save.internal.Encoder;
import dev.offstage.history.save.internal.Migrations;
import dev.offstage.history.save.internal.Names;
import dev.offstage.history.save.internal.SaveFile;
import dev.offstage.history.save.internal.WorldReader;
import dev.offstage.history.save.internal.WorldWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Writes a world's logical state to a file and reads it back. It needs the {@link Core} plugin, not a timeline. One
 * instance is immutable and serves any number of worlds; call it on the world's thread, between ticks.
 *
 * <p>Every failure is an {@link OffstageException} that names the file and the cause. A failed save leaves the earlier
 * file whole, and a failed load leaves the world as it was.
 */
public final class Saves {
    private final String game;
    private final int version;
    private final List<Class<?>> allowed;
    private final Migrations migrations;

    private Saves(Builder builder) {
        game = builder.game;
        version = builder.version;
        allowed = List.copyOf(builder.allowed);
        List<Migrations.Step> steps = new ArrayList<>(builder.steps);
        steps.sort(Comparator.comparingInt(Migrations.Step::version));
        migrations = new Migrations(List.copyOf(steps), Map.copyOf(builder.renames));
    }

    /** Starts the saves of one game. A file that was written under another name is refused. */
    public static Builder builder(String game) {
        return new Builder(game);
    }

    /** Writes to a temporary file beside the target, syncs it and renames it. Missing folders are made. */
    public void save(World world, Path file) {
        Kernel kernel = kernelOf(world, "save");
        kernel.engine().requireWhole(kernel.entities().allocator().main(), "save " + file);
        kernel.entities().settle();
        try {
            world.getSystem(Simulation.class).digest(); // refuses whatever the state model cannot handle
            Encoder out = new Encoder();
            out.text(game);
            out.number(version);
            Map<String, String> problems = write(kernel, out);
            if (!problems.isEmpty()) {
                throw new OffstageException(problems.entrySet().stream()
                        .map(problem -> problem.getKey() + " " + problem.getValue() + ".")
                        .collect(Collectors.joining(" ")));
            }
            SaveFile.write(file, out.toBytes());
        } catch (OffstageException e) {
            throw new OffstageException("Cannot save " + file + ": " + e.getMessage(), e);
        }
    }

    /**
     * What stands in the way of saving the world as it is now, and of loading that save: each field's path, with the cause
     * and the fix. It tries both in memory, and leaves the world as it was.
     */
    public Map<String, String> problems(World world) {
        Kernel kernel = kernelOf(world, "try saving");
        kernel.engine().requireWhole(kernel.entities().allocator().main(), "try saving");
        Encoder out = new Encoder();
        try {
            Map<String, String> problems = write(kernel, out);
            if (problems.isEmpty()) {
                world.getSystem(Simulation.class).digest();
                undisturbed(
                        kernel.engine(),
                        () -> Decoder.guard(reader(kernel, version, new Decoder(out.toBytes()))::read));
            }
            return problems;
        } catch (OffstageException e) {
            String[] pathAndRest =
                    String.valueOf(e.getMessage()).replaceFirst("\\.$", "").split(" ", 2);
            return Map.of(pathAndRest[0], pathAndRest[1]);
        }
    }

    private Map<String, String> write(Kernel kernel, Encoder out) {
        kernel.entities().settle();
        Model model = kernel.engine().model();
        Names names = new Names(model, allowed, action -> undisturbed(kernel.engine(), action));
        return new WorldWriter(kernel.entities().allocator(), model, names, out).write();
    }

    /** The caller undoes whatever reading does to the world. */
    private WorldReader reader(Kernel kernel, int savedVersion, Decoder in) {
        Names names = new Names(kernel.engine().model(), allowed, Runnable::run);
        return new WorldReader(kernel.entities(), kernel.engine(), names, migrations.since(savedVersion), in);
    }

    /** For running the game's constructors, which may draw random numbers. */
    private static void undisturbed(StateEngine engine, Runnable action) {
        Image before;
        try {
            before = engine.capture();
        } catch (OffstageException unrecordable) {
            action.run(); // the save will be refused, and it is worth finding every reason
            return;
        }
        try {
            action.run();
        } finally {
            engine.undo(before);
        }
    }

    /**
     * Replaces every entity of the simulation, and all tracked state, with the file's, and clears the timeline. Entities
     * outside the simulation and time streams stay.
     *
     * @return what did not carry over as it was, because the game has changed since
     */
    public LoadReport load(World world, Path file) {
        Kernel kernel = kernelOf(world, "load");
        Timeline timeline = world.getSystem(Timeline.class);
        StateEngine engine = kernel.engine();
        try {
            Decoder in = new Decoder(SaveFile.read(file));
            int savedVersion = Decoder.guard(() -> readHeader(in));
            boolean whole = !engine.isTorn(kernel.entities().allocator().main());
            Image backup = engine.capture();
            WorldReader reader = reader(kernel, savedVersion, in);
            try {
                engine.replace(Decoder.guard(reader::read));
            } catch (RuntimeException e) {
                if (whole) {
                    rollBack(engine, backup, e);
                }
                throw e instanceof OffstageException
                        ? e
                        : new OffstageException("the game rejected its state: " + e, e);
            }
            if (timeline != null) {
                timeline.clear();
            }
            return new LoadReport(savedVersion, reader.notes());
        } catch (OffstageException e) {
            throw new OffstageException("Cannot load " + file + ": " + e.getMessage(), e);
        }
    }

    /** Even reading can disturb the world, since it runs constructors that may draw random numbers. */
    private static void rollBack(StateEngine engine, Image backup, RuntimeException cause) {
        try {
            engine.undo(backup);
        } catch (RuntimeException again) {
            if (!again.equals(cause)) {
                cause.addSuppressed(again);
            }
        }
    }

    private int readHeader(Decoder in) {
        String savedGame = in.text();
        if (!savedGame.equals(game)) {
            throw new OffstageException("it is a save of '" + savedGame + "', not of '" + game + "'.");
        }
        int savedVersion = in.upTo(Integer.MAX_VALUE);
        if (savedVersion > version) {
            throw new OffstageException("it was written by version " + savedVersion + " of " + game
                    + ", and this is version " + version + ". Update the game.");
        }
        return savedVersion;
    }

    private static Kernel kernelOf(World world, String action) {
        Kernel kernel = world.getSystem(Kernel.class);
        if (kernel == null) {
            throw new OffstageException("Cannot " + action + " a world without Offstage. Add Core or History to it.");
        }
        kernel.activity().requireBetweenTicks(action);
        return kernel;
    }

    /** Options for {@link Saves}. */
    public static final class Builder {
        private final String game;
        private final List<Class<?>> allowed = new ArrayList<>();
        private final List<Migrations.Step> steps = new ArrayList<>();
        private final Map<String, Class<?>> renames = new HashMap<>();
        private int version = 1;

        private Builder(String game) {
            this.game = game;
        }

        /**
         * The version of the game's state; 1 by default. Raise it with each {@link #migration}. Newer saves are refused.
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
         * Mends each saved object of a type, in saves from before a version. Migrations run in the order of their
         * versions. Fields that were only added, removed, reordered or widened need none.
         *
         * @param type a component, a tracked system or any class that they hold, under its present name
         */
        public Builder migration(int version, Class<?> type, Consumer<SavedObject> change) {
            steps.add(new Migrations.Step(version, type.getName(), saved -> change.accept(SavedObject.of(saved))));
            return this;
        }

        /** Says that a class was renamed or moved. The old name is its {@link Class#getName()} then. */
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
         * The saves.
         *
         * @throws OffstageException if a migration is to a version above {@link #version}
         */
        public Saves build() {
            for (Migrations.Step step : steps) {
                if (step.version() > version) {
                    throw new OffstageException("There is a migration to version " + step.version() + ", but saves are"
                            + " written as version " + version + ". Call version(" + step.version() + ").");
                }
            }
            return new Saves(this);
        }
    }
}
