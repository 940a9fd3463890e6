package dev.offstage.history.save.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.SaveOptions;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.history.save.internal.file.Disk;
import dev.offstage.history.save.internal.file.FileDraft;
import dev.offstage.history.save.internal.file.WriteQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/**
 * A replay file that is being written. Each frame goes to the operating system at once, in one piece. It refuses to grow
 * past what can be read back, and the earlier file at its path stays until it is published.
 */
public final class ReplayFile implements AutoCloseable {
    /** How far a file has come: its length, and what its blocks unpack to. */
    record Extent(long length, long unpacked) {}

    private final Path target;
    private final FileDraft file;
    private final long limit;
    private Extent extent = new Extent(0, 0);

    public ReplayFile(Path path, SaveOptions options) throws IOException {
        target = Disk.realPath(path);
        file = new FileDraft(target, true);
        limit = options.maxUnpackedBytes();
        Encoder game = new Encoder();
        game.text(options.game());
        game.number(options.version());
        try {
            write(Frames.preamble(), 0);
            add(Frames.GAME, game.toBytes(), 0);
        } catch (IOException | OffstageException e) {
            file.close();
            throw e;
        }
    }

    /** Takes the place of the earlier file. */
    void publish() throws IOException {
        try {
            WriteQueue.OF_THIS_PROCESS.run(target, stillWanted -> {
                try {
                    file.publish(stillWanted);
                    return target;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    Extent extent() {
        return extent;
    }

    /** @param unpacked the size of a block before it was packed, or 0 for another kind of frame */
    void add(int kind, byte[] payload, int unpacked) throws IOException {
        write(Frames.frame(extent.length(), kind, payload), unpacked);
    }

    private void write(byte[] bytes, int unpacked) throws IOException {
        Extent next = new Extent(extent.length() + bytes.length, extent.unpacked() + unpacked);
        if (next.length() > limit) {
            throw new OffstageException("it would be larger than the " + limit + " bytes that can be read back. Raise"
                    + " Saves.builder(...).maxUnpackedBytes(...). If the game calls simulation.edit(...) between"
                    + " ticks, which adds a whole save each time, use simulation.input() instead.");
        } else if (next.unpacked() > limit) {
            throw new OffstageException(
                    "its input would unpack to more than the " + limit + " bytes that can be read back."
                            + " Raise Saves.builder(...).maxUnpackedBytes(...), or submit fewer commands.");
        }
        file.write(extent.length(), bytes);
        extent = next;
    }

    void cutBackTo(Extent earlier) throws IOException {
        file.truncate(earlier.length());
        extent = earlier;
    }

    /** Syncs what has been written, whether or not it has an end. */
    @Override
    public void close() throws IOException {
        try (FileDraft closed = file) {
            closed.sync();
        }
    }
}
