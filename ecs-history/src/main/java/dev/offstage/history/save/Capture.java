package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.save.CapturedWorld;
import dev.offstage.core.internal.save.Loading;
import dev.offstage.core.internal.save.SaveOptions;
import dev.offstage.core.internal.save.format.SavedWorld;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.internal.file.Disk;
import dev.offstage.history.save.internal.file.FileDraft;
import dev.offstage.history.save.internal.file.Header;
import dev.offstage.history.save.internal.file.SaveContent;
import dev.offstage.history.save.internal.file.WriteQueue;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A world's logical state at one moment, in memory. It comes from {@link Saves#capture} or {@link Saves#read}, never
 * changes, and may be written on any thread while play goes on. What it writes is a save.
 *
 * <p>One that was taken from a world keeps that world from being collected.
 *
 * <p>Into its own world it brings back all that a rewind does, also {@code transient} fields and shared objects without
 * a key. Into another world it brings what a save would. Either way it clears the timeline.
 *
 * <p>Writing reads none of the game's mutable objects, and asks for no keys. It does read immutable values, so they
 * must really be immutable. It may call the serializer of such a value, though never while Offstage calls a serializer
 * of that world on another thread.
 */
public final class Capture {
    private final SaveOptions options;
    private final Header header;

    // It has one of the two, as it was taken from a world or read.
    private final @Nullable CapturedWorld taken;
    private final byte @Nullable [] read;

    /** The autosaves that were passed over for this one. */
    private final Map<Path, String> skipped;

    /** What has been done ahead for the next restore into one world. */
    private final AtomicReference<Loading.@Nullable Prepared> prepared = new AtomicReference<>();

    Capture(SaveOptions options, Header header, @Nullable CapturedWorld taken, byte @Nullable [] read) {
        this(options, header, taken, read, Map.of());
    }

    private Capture(
            SaveOptions options,
            Header header,
            @Nullable CapturedWorld taken,
            byte @Nullable [] read,
            Map<Path, String> skipped) {
        this.options = options;
        this.header = header;
        this.taken = taken;
        this.read = read;
        this.skipped = skipped;
    }

    /** For one that was read, and that nobody else has yet. */
    Capture prepared(Loading.Preparation preparation, DoubleConsumer progress) {
        prepared.set(preparation.run(header.version(), header.tick(), requireNonNull(read), progress));
        return this;
    }

    /** The start of its body, which says what the game that wrote it had. It has to be one that was read. */
    SavedWorld open() {
        return Loading.open(options, header.version(), header.tick(), requireNonNull(read));
    }

    Capture afterSkipping(Map<Path, String> autosaves) {
        return new Capture(options, header, taken, read, autosaves);
    }

    /** Its tick, the game's version and the game's values. */
    public SaveHeader header() {
        return new SaveHeader(header);
    }

    /**
     * The same state with one more value in its header, such as the name of the level.
     *
     * @throws OffstageException if the header would take more than 1 MiB
     */
    public Capture with(String key, String value) {
        return new Capture(options, header.with(key, value), taken, read, skipped);
    }

    /** About how much of the heap it holds. Captures of one world share whatever did not change between them. */
    public long bytes() {
        return taken != null ? taken.bytes() : requireNonNull(read).length;
    }

    /**
     * Loads it into its own world, or another that was built the same way, as {@link Saves#load(World, Path)} does. Call
     * it on that world's thread, between ticks, as often as you like.
     *
     * @return what did not carry over as it was. Into the world that it was taken from, everything does
     */
    public LoadReport restore(World world) {
        return restore(world, done -> {});
    }

    /**
     * The same with a progress bar.
     *
     * @param progress hears of the share that is done, from 0 to 1. It may draw, but must leave the world alone
     */
    public LoadReport restore(World world, DoubleConsumer progress) {
        Kernel kernel = Actions.kernelBetweenTicks(world, "restore");
        LoadReport report = Actions.attempt("restore the capture", () -> restore(kernel, progress));
        progress.accept(1);
        return report;
    }

    LoadReport restore(Kernel kernel) {
        return restore(kernel, done -> {});
    }

    private LoadReport restore(Kernel kernel, DoubleConsumer progress) {
        LoadReport report = restoreKeepingHistory(kernel, progress);
        Timeline timeline = kernel.entities().world().getSystem(Timeline.class);
        if (timeline != null) {
            timeline.clear();
        }
        return report;
    }

    /** Its own world takes the image as it is. Any other has tables and shared objects of its own, and loads a save. */
    LoadReport restoreKeepingHistory(Kernel kernel, DoubleConsumer progress) {
        kernel.input().requireRealPlay("replace the world");
        Loading.Prepared ahead = prepared.getAndSet(null);
        Set<String> notes = Set.of();
        if (taken != null && taken.isOf(kernel)) {
            Loading.restore(kernel, taken);
        } else if (ahead != null && ahead.kernel().equals(kernel)) {
            notes = Loading.load(kernel, options, ahead.saved(), ahead.classes(), progress);
        } else {
            notes = Loading.load(
                    kernel,
                    options,
                    Loading.open(options, header.version(), header.tick(), body()),
                    List.of(),
                    progress);
        }
        return new LoadReport(header.version(), notes, skipped);
    }

    private byte[] body() {
        return taken != null ? taken.body() : requireNonNull(read);
    }

    /** The bytes of a save. */
    public byte[] toBytes() {
        return Actions.attempt("save", this::encode);
    }

    /** Writes those bytes and flushes the stream, which stays open. */
    public void writeTo(OutputStream out) {
        byte[] bytes = toBytes();
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw new OffstageException("Cannot save: the stream cannot be written (" + e + ").", e);
        }
    }

    /**
     * Writes a temporary file beside the target, syncs it and renames it. Missing folders are made, and permissions
     * and links are kept. It first waits for earlier saves to that path.
     *
     * <p>A crash, or a second process that saves to the same path, leaves one whole file. A read-only file is refused.
     * It works on a thread that has been interrupted, and in a shutdown hook. Within a process, writes to one path land
     * in the order in which they were asked for, from any {@link Saves} and any thread.
     *
     * <p>A rename that another program blocks, as a virus scanner does on Windows, is repeated for two seconds. If it
     * still fails, the error names the temporary file, which is kept. Such files end in {@code .saving}, and a later
     * save deletes them once they are an hour old.
     */
    public void writeTo(Path file) {
        Path target = Disk.realPath(file);
        WriteQueue.OF_THIS_PROCESS.run(target, stillWanted -> write(file, target, stillWanted));
    }

    /** Returns the file as the game named it. The caller has the target's turn. */
    Path write(Path file, Path target, BooleanSupplier stillWanted) {
        return Actions.attempt("save " + file, () -> {
            FileDraft.replace(target, encode(), stillWanted);
            return file;
        });
    }

    private byte[] encode() {
        byte[] body = body();
        options.requireWithinLimit(body);
        return new SaveContent(header, body).toBytes();
    }
}
