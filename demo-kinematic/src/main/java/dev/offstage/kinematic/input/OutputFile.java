package dev.offstage.kinematic.input;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Writes a file that the user has named, as Offstage writes a save: a failure or a crash leaves an earlier file whole. */
public final class OutputFile {
    /** Writes all of a file. The stream is closed for it. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** With pauses that double from 2 ms, about two seconds in all. */
    private static final int RENAME_RETRIES = 10;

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
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
            } else {
                replace(file, content);
            }
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        boolean whole = false;
        // Unlike a channel, this stream works on a thread that has been interrupted.
        try (FileOutputStream out = new FileOutputStream(Files.createFile(draft).toFile())) {
            if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
            }
            content.writeTo(out);
            try (FileOutputStream again = new FileOutputStream(draft.toFile(), true)) {
                again.getFD().sync(); // The content may have closed its stream.
            }
            whole = true;
        } finally {
            if (!whole) {
                Files.deleteIfExists(draft);
            }
        }
        rename(draft, file);
    }

    /** Windows refuses while another program has the file open. If that lasts, the draft stays, and the failure names it. */
    private static void rename(Path draft, Path file) throws IOException {
        for (int attempt = 0; ; attempt++) {
            try {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (attempt == RENAME_RETRIES) {
                    throw new BadInputException(
                            file + ": cannot be replaced; what was to be written is in " + draft, e);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2L << attempt));
            }
        }
    }
}
