package dev.offstage.kinematic.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Reads text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. */
public final class TextFile {
    private TextFile() {}

    /** The file's text. A failure names the file. */
    public static String read(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // The size is asked first to refuse at once, and the read is bounded because a pipe has none.
            if (Files.size(file) <= Limits.FILE_BYTES) {
                byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
                if (bytes.length <= Limits.FILE_BYTES) {
                    return decode(bytes);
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

    static String decode(byte[] bytes) {
        String text;
        if (startsWith(bytes, 0xff, 0xfe) || (bytes.length > 1 && bytes[0] != 0 && bytes[1] == 0)) {
            text = new String(bytes, StandardCharsets.UTF_16LE);
        } else if (startsWith(bytes, 0xfe, 0xff) || (bytes.length > 1 && bytes[0] == 0 && bytes[1] != 0)) {
            text = new String(bytes, StandardCharsets.UTF_16BE);
        } else {
            try {
                text = StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes))
                        .toString();
            } catch (CharacterCodingException notUtf8) {
                text = new String(bytes, Charset.forName("windows-1252"));
            }
        }
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }

    private static boolean startsWith(byte[] bytes, int first, int second) {
        return bytes.length > 1 && bytes[0] == (byte) first && bytes[1] == (byte) second;
    }
}
