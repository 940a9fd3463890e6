package dev.offstage.kinematic.input;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. */
public final class TextFile {
    /** The detector gives no more than this to bytes that merely could be Unicode, such as plain ASCII. */
    private static final int UNSURE = 25;

    private TextFile() {}

    /** The file's text. A failure names the file. */
    public static String read(Path file) {
        return decode(bytes(file));
    }

    /** The file as it is, for a parser that works out the encoding itself. A failure names the file. */
    public static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // The size is asked first to refuse at once, and the read is bounded because a pipe has none.
            if (Files.size(file) <= Limits.FILE_BYTES) {
                byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
                if (bytes.length <= Limits.FILE_BYTES) {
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

    public static String decode(byte[] bytes) {
        String text = new String(bytes, Charset.forName(unicodeIn(bytes).orElse("windows-1252")));
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }

    /** The form of Unicode that these bytes plainly are. A few accents are too little to tell code pages apart. */
    public static Optional<String> unicodeIn(byte[] bytes) {
        return Stream.of(new CharsetDetector().setText(bytes).detectAll())
                .filter(match -> match.getName().startsWith("UTF") && match.getConfidence() > UNSURE)
                .map(CharsetMatch::getName)
                .findFirst();
    }
}
