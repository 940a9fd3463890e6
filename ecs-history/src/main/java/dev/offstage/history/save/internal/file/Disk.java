package dev.offstage.history.save.internal.file;

import dev.offstage.OffstageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds and reads files, also on a thread that has been interrupted. */
public final class Disk {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    /** Makes something of a file's content. */
    public interface Reader<T> {
        T read(InputStream in, long size) throws IOException;
    }

    /** Something to do with files. */
    public interface Work<T> {
        T run() throws IOException;
    }

    private Disk() {}

    /** The one name of a file, which need not exist: absolute, and with every link followed that can be. */
    public static Path realPath(Path file) {
        try {
            return realPath(file.toAbsolutePath(), MAX_LINKS);
        } catch (IOException e) {
            return file.toAbsolutePath(); // Whoever uses the path meets the same fault, and reports it.
        }
    }

    private static Path realPath(Path path, int links) throws IOException {
        Path parent = path.getParent();
        if (parent == null || Files.exists(path)) {
            return path.toRealPath();
        } else if (links > 0 && Files.isSymbolicLink(path)) {
            return realPath(path.resolveSibling(Files.readSymbolicLink(path)), links - 1);
        }
        return realPath(parent, links).resolve(path.getFileName()).normalize();
    }

    /** The reader gets the size of the file that was opened, which a save may have replaced since. */
    public static <T> T read(Path file, Reader<T> reader) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new OffstageException(Files.exists(file) ? "it is not a file." : "there is no such file.");
        }
        return despiteInterrupts(() -> {
            try (SeekableByteChannel channel = Files.newByteChannel(file)) {
                return reader.read(Channels.newInputStream(channel), channel.size());
            }
        });
    }

    /** An interrupt closes a channel, so this repeats the work until none comes, and then interrupts the thread again. */
    static <T> T despiteInterrupts(Work<T> work) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return work.run();
                } catch (ClosedByInterruptException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
