package dev.offstage.history.save.internal.file;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A save on disk. It is replaced in one step, so whoever opens it, and whatever a crash leaves, is a whole file. */
public final class SaveFile {
    /** Makes something of a file's content. */
    public interface Reader<T> {
        T read(InputStream in, long size) throws IOException;
    }

    private SaveFile() {}

    public static void write(Path file, byte[] bytes) {
        if (Files.isDirectory(file)) {
            throw new OffstageException("it is a folder. Name a file in it.");
        }
        try {
            Path folder = requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // Through a link, replace what it points at and not the link.
            Path target =
                    Files.exists(file) ? file.toRealPath() : folder.toRealPath().resolve(file.getFileName());
            // An interned text is the one lock that every writer of this file in the JVM can find.
            synchronized (("offstage:" + target).intern()) {
                replace(target, bytes);
            }
        } catch (IOException e) {
            throw new OffstageException("it cannot be written (" + e + "). Check the folder and its free space.", e);
        }
    }

    private static void replace(Path target, byte[] bytes) throws IOException {
        Path temporary = target.resolveSibling(target.getFileName() + ".saving");
        try {
            writeAndSync(temporary, ByteBuffer.wrap(bytes));
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
        syncFolder(requireNonNull(target.getParent()));
    }

    private static void writeAndSync(Path file, ByteBuffer bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE)) {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
            channel.force(true);
        }
    }

    private static void syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder. The file is whole under one name or the other all the same.
        }
    }

    /** The size is that of the file that was opened, which a save may have replaced since. */
    public static <T> T read(Path file, Reader<T> reader) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new OffstageException(Files.exists(file) ? "it is not a file." : "there is no such file.");
        }
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            return reader.read(Channels.newInputStream(channel), channel.size());
        }
    }
}
