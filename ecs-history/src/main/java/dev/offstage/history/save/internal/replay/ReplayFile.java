package dev.offstage.history.save.internal.replay;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.SaveOptions;
import dev.offstage.history.save.internal.file.Encoder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A replay file that is being written. Each frame goes to the operating system at once, in one piece. */
public final class ReplayFile implements AutoCloseable {
    private final RandomAccessFile file;
    private final long limit;
    private long length;

    /** Replaces whatever was there. */
    public ReplayFile(Path path, SaveOptions options) throws IOException {
        Path folder = path.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        file = new RandomAccessFile(path.toFile(), "rw");
        limit = options.maxUnpackedBytes();
        Encoder game = new Encoder();
        game.text(options.game());
        game.number(options.version());
        try {
            cutAt(0);
            write(Frames.preamble());
            add(Frames.GAME, game.toBytes());
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    long length() {
        return length;
    }

    void add(int kind, byte[] payload) throws IOException {
        write(Frames.frame(length, kind, payload));
    }

    private void write(byte[] bytes) throws IOException {
        if (length + bytes.length > limit) {
            throw new OffstageException("it would be larger than the " + limit + " bytes that can be read back. Raise"
                    + " Saves.builder(...).maxUnpackedBytes(...). If the game calls simulation.edit(...) between"
                    + " ticks, which adds a whole save each time, use simulation.input() instead.");
        }
        file.write(bytes);
        length += bytes.length;
    }

    void cutAt(long offset) throws IOException {
        file.setLength(offset);
        file.seek(offset);
        length = offset;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
