package dev.offstage.kinematic.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Something the user wrote cannot be used. The message is complete: it is shown as it is, without a stack trace. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A failure to read or write {@code file}, in the user's terms. */
    public static BadInputException of(Path file, IOException failure) {
        String cause;
        if (failure instanceof NoSuchFileException) {
            // In an ASCII locale the JVM cannot name a working directory with other letters, and finds nothing in it.
            cause = Files.isDirectory(Path.of(""))
                    ? "no such file or folder"
                    : "the working directory cannot be read; if its name is not ASCII, run with a UTF-8 locale, such as LC_ALL=C.UTF-8";
        } else if (failure instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            cause = "a file of that name is in the way";
        } else if (failure instanceof FileSystemException known && known.getReason() != null) {
            cause = known.getReason();
        } else {
            cause = String.valueOf(failure.getMessage());
        }
        return new BadInputException(file + ": " + cause, failure);
    }

    /** Runs {@code reading}, and puts {@code place} in front of the message if it fails. */
    public static <T> T within(Object place, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException e) {
            throw e.at(place);
        }
    }

    /** The same complaint with a file, line or object in front. */
    public BadInputException at(Object place) {
        return new BadInputException(place + ": " + getMessage(), this);
    }
}
