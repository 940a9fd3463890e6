package dev.offstage.kinematic.input;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes a picture or a map that the user has named. A failure or a crash leaves an earlier file whole. */
public final class OutputFile {
    /** Writes all of a file. The stream is closed for it. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    /** A failure names the file. */
    public static void write(Path file, Content content) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": is a folder, not a file");
        }
        try {
            if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), content);
            } else if (Files.exists(file) || Files.isSymbolicLink(file)) {
                // A pipe, a device or a link to nothing must stay what it is.
                writeInPlace(file, content);
            } else {
                replace(file, content);
            }
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            if (Files.exists(file)) { // The draft gets its permissions, and so refuses if it is read-only.
                Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            }
            writeInPlace(draft, content);
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void writeInPlace(Path file, Content content) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            content.writeTo(out);
        }
    }
}
