package dev.offstage.kinematic.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads the files that a user names. Text is UTF-8, with or without a byte order mark. */
public final class TextFile {
    private static final String NOT_UTF_8 = "is not UTF-8 text; save it as UTF-8";

    private TextFile() {}

    /** The file's text. A failure names the file. */
    public static String read(Path file) {
        byte[] bytes = bytes(file);
        return BadInputException.within(file, () -> decode(bytes));
    }

    /** The file as it is, for XML, which declares its own encoding. A failure names the file. */
    public static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // The size is asked first to refuse at once, and the read is bounded because a pipe has none.
            if (Files.size(file) <= Limits.FILE_BYTES) {
                byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
                if (bytes.length <= Limits.FILE_BYTES) {
                    FileKind.refuseGameFile(file, bytes);
                    return bytes;
                }
            }
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
        throw new BadInputException(file + ": is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MB");
    }

    /** A path that the user wrote, relative to {@code base}. */
    public static Path resolve(Path base, String path) {
        try {
            return base.resolve(path);
        } catch (InvalidPathException e) {
            boolean ascii = StandardCharsets.US_ASCII.newEncoder().canEncode(path);
            throw new BadInputException(
                    Words.quote(path) + " is not a usable path"
                            + (ascii ? "" : " in this locale; run with a UTF-8 one, such as LC_ALL=C.UTF-8"),
                    e);
        }
    }

    /** Refuses bytes that are not UTF-8. */
    public static String decode(byte[] bytes) {
        String text;
        try {
            text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new BadInputException(NOT_UTF_8, e);
        }
        if (text.indexOf(0) >= 0) { // No text has a NUL, but UTF-16 that is read as UTF-8 is full of them.
            throw new BadInputException(NOT_UTF_8);
        }
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }
}
