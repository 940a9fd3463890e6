package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.history.save.internal.file.Disk;
import dev.offstage.history.save.internal.file.Header;
import dev.offstage.history.save.internal.file.SaveContent;
import dev.offstage.history.save.internal.file.WriteQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The last few autosaves of a game, in a folder. Each is an ordinary save with a number in its name, and an old one is
 * deleted only once a newer one is on the disk. Other files in the folder are left alone, and so are the autosaves of
 * another game or a later version. Get it from {@link
 * Saves#autosaves}; it is safe to share, and follows the rules of {@link Saves} on threads and failures.
 *
 * <p>Damaged files do not count among those that are kept.
 */
public final class Autosaves {
    private static final Pattern NAME = Pattern.compile("autosave-(\\d{1,18})\\.sav");

    private final Saves saves;
    private final Path folder;
    private final int keep;

    Autosaves(Saves saves, Path folder, int keep) {
        this.saves = saves;
        this.folder = folder;
        this.keep = keep;
    }

    /** Captures the world and writes the next autosave, after those that are under way. Returns its file. */
    public Path save(World world) {
        Capture capture = capture(world);
        return WriteQueue.OF_THIS_PROCESS.run(Disk.realPath(folder), stillWanted -> write(capture, stillWanted));
    }

    /** Captures the world now, and writes the next autosave {@linkplain #saveInBackground(Capture) in the background}. */
    public CompletableFuture<Path> saveInBackground(World world) {
        return saveInBackground(capture(world));
    }

    /** Writes the next autosave as {@link Saves#saveInBackground(Capture, Path)} writes a file. */
    public CompletableFuture<Path> saveInBackground(Capture capture) {
        requireNonNull(capture);
        return Saves.inBackground(Disk.realPath(folder), stillWanted -> write(capture, stillWanted));
    }

    private Capture capture(World world) {
        return saves.capture(world, "save", "autosave in " + folder);
    }

    private Path write(Capture capture, BooleanSupplier stillWanted) {
        List<Path> earlier = files();
        long number = earlier.isEmpty() ? 1 : numberOf(earlier.get(0)) + 1;
        Path file = folder.resolve(String.format(Locale.ROOT, "autosave-%06d.sav", number));
        capture.write(file, Disk.realPath(file), stillWanted);
        if (Files.exists(file)) {
            deleteOldest(earlier);
        }
        return file;
    }

    /** Only whole ones count as kept. One of another game or a later version is not this game's to delete. */
    private void deleteOldest(List<Path> earlier) {
        int kept = 1;
        for (Path old : earlier) {
            try {
                Header header = headerIfWhole(old);
                boolean ours = header == null || header.isLoadable(saves.options());
                if (ours && kept >= keep) {
                    Files.deleteIfExists(old);
                } else if (ours && header != null) {
                    kept++;
                }
            } catch (IOException | SaveContent.UnknownFormat e) {
                // The new autosave is safe, and the next one tries again.
            }
        }
    }

    private @Nullable Header headerIfWhole(Path file) throws IOException {
        try {
            return Disk.read(
                    file,
                    (in, size) -> SaveContent.verify(in, size, saves.options().maxUnpackedBytes()));
        } catch (SaveContent.UnknownFormat whole) {
            throw whole;
        } catch (OffstageException damaged) {
            return null;
        }
    }

    /**
     * The files with their headers, newest first, for a menu. It leaves out those whose header cannot be read, and waits for
     * nothing.
     */
    public Map<Path, SaveHeader> list() {
        Map<Path, SaveHeader> headers = new LinkedHashMap<>();
        for (Path file : files()) {
            try {
                headers.put(file, saves.header(file));
            } catch (OffstageException unreadable) {
                // Loading says what is wrong with it.
            }
        }
        return Collections.unmodifiableMap(headers);
    }

    /**
     * Loads the newest autosave that is whole, as {@link Saves#load(World, Path)} does. The report says which were {@linkplain
     * LoadReport#skipped skipped}.
     *
     * @return empty if there is no autosave
     * @throws OffstageException as {@link #readNewest} does, or if the game refuses that autosave
     */
    public Optional<LoadReport> loadNewest(World world) {
        Kernel kernel = Actions.kernelBetweenTicks(world, "load");
        return readNewest().map(it -> Actions.attempt("load the autosave in " + folder, () -> it.restore(kernel)));
    }

    /**
     * Reads the newest autosave that is whole, once those that are under way are done. It needs no world. The report of
     * restoring it says which were skipped.
     *
     * @return empty if there is no autosave
     * @throws OffstageException if there should be one and none is whole, or if the newest whole one is of another game or a
     *     later version. An older one is never taken in place of a whole one
     */
    public Optional<Capture> readNewest() {
        Map<Path, String> skipped = new LinkedHashMap<>();
        Throwable failure = WriteQueue.OF_THIS_PROCESS.await(Disk.realPath(folder));
        if (failure != null) {
            skipped.put(folder, "The last autosave was not written. " + failure.getMessage());
        }
        for (Path file : files()) {
            Optional<SaveContent> whole = Actions.attempt("load " + file, () -> readIfWhole(file, skipped));
            if (whole.isPresent()) {
                return Optional.of(Actions.attempt("load " + file, () -> saves.captureOf(whole.get()))
                        .afterSkipping(skipped));
            }
        }
        if (!skipped.isEmpty()) {
            throw new OffstageException("Cannot load an autosave from " + folder + ": none is whole. "
                    + String.join(" ", skipped.values()));
        }
        return Optional.empty();
    }

    /** As {@link #readNewest}, but as {@link Saves#readInBackground} reads a file. */
    public CompletableFuture<Optional<Capture>> readNewestInBackground(World world, DoubleConsumer progress) {
        return saves.prepareInBackground(world, this::readNewest, progress);
    }

    private Optional<SaveContent> readIfWhole(Path file, Map<Path, String> skipped) {
        try {
            return Optional.of(Disk.read(
                    file,
                    (in, size) -> SaveContent.read(in, size, saves.options().maxUnpackedBytes())));
        } catch (SaveContent.UnknownFormat whole) {
            throw whole;
        } catch (OffstageException | IOException e) {
            String why = e instanceof IOException ? "it cannot be read (" + e + ")." : e.getMessage();
            skipped.put(file, file.getFileName() + " was skipped: " + why);
            return Optional.empty();
        }
    }

    /** Newest first. That goes by their numbers, because clocks get set and copying a folder changes its files' times. */
    private List<Path> files() {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file -> numberOf(file) >= 0)
                    .sorted(Comparator.comparingLong(Autosaves::numberOf).reversed())
                    .collect(toList());
        } catch (IOException | UncheckedIOException e) {
            throw new OffstageException(
                    "Cannot list the autosaves in " + folder + " (" + e + "). Check the folder.", e);
        }
    }

    /** Returns -1 for a file that is no autosave. */
    private static long numberOf(Path file) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? Long.parseLong(name.group(1)) : -1;
    }
}
