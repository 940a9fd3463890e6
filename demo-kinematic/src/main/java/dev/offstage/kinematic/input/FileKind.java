package dev.offstage.kinematic.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The kinds of file that a user may name in each other's place. */
public enum FileKind {
    SAVE("save"),
    REPLAY("replay"),
    PICTURE("picture"),
    TILED("Tiled file");

    /** So many bytes tell the library's files apart. */
    private static final int MAGIC_BYTES = 8;

    private final String noun;

    FileKind(String noun) {
        this.noun = noun;
    }

    /**
     * Refuses to let a file of this kind replace a save, a replay or a Tiled file of another. A forgotten argument is enough
     * for that, as in {@code --record my.world}.
     */
    public void requireMayReplace(Path file) {
        byte[] start = startOf(file);
        FileKind found = ofGameFile(start);
        if (found == null && start.length > 0 && hasTiledName(file)) {
            found = TILED;
        }
        if (found != null && found != this) {
            throw new BadInputException(
                    file + ": is a " + found.noun + ", which a " + noun + " would overwrite; choose another name");
        }
    }

    public static boolean hasTiledName(Path file) {
        return file.toString().matches("(?is).*\\.(tm[xj]|ts[xj]|t[xj]|json|world|tiled-project)");
    }

    /** Refuses a replay where another kind of file belongs, and says how to open it. */
    public static void refuseReplay(Path file) {
        byte[] start = startOf(file);
        if (ofGameFile(start) == REPLAY) {
            refuseGameFile(file, start);
        }
    }

    /** The same for a save or a replay, given how the file begins. */
    static void refuseGameFile(Path file, byte[] start) {
        FileKind kind = ofGameFile(start);
        if (kind == SAVE) {
            throw new BadInputException(file + ": is a save; start \"kinematic play --save " + file
                    + "\" and press F9, or load it in a script");
        } else if (kind == REPLAY) {
            throw new BadInputException(file + ": is a replay; open it with \"kinematic play --replay " + file + "\"");
        }
    }

    private static @Nullable FileKind ofGameFile(byte[] start) {
        return switch (new String(start, 0, Math.min(start.length, MAGIC_BYTES), StandardCharsets.ISO_8859_1)) {
            case "OFFSTAGE" -> SAVE;
            case "OFFSPLAY" -> REPLAY;
            default -> null;
        };
    }

    /** Enough of a regular file to tell its kind. Empty for any other, whose reader or writer says what is wrong. */
    private static byte[] startOf(Path file) {
        if (!Files.isRegularFile(file)) {
            return new byte[0];
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAGIC_BYTES);
        } catch (IOException unreadable) {
            return new byte[0];
        }
    }
}
