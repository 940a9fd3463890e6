package dev.offstage.history.save.internal.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.file.Envelope;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The envelope of a replay file. A frame's length has a checksum of its own, so that a damaged one is never taken for a
 * file that was cut off.
 */
public final class Frames {
    /** The kinds of frame. */
    public static final int GAME = 1;

    public static final int SAVE = 2;
    public static final int FIRST_BLOCK = 3;
    public static final int NEXT_BLOCK = 4;
    public static final int END = 5;

    /** Format 1 is the same, without the step for what a game did between ticks. */
    private static final int FORMAT = 2;

    private static final byte[] MAGIC = Envelope.MAGIC_OF_A_REPLAY.getBytes(US_ASCII);
    private static final byte[] MAGIC_OF_A_SAVE = "OFFSTAGE".getBytes(US_ASCII);
    private static final int PREAMBLE = 16;
    private static final int FRAME_HEAD = 9;

    /** A frame whose checksums are right. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Frame(int kind, byte[] payload) {}

    private final ByteBuffer file;
    /** Where the zeros at the file's end begin. A power cut leaves those in place of what had not reached the disk. */
    private final int zerosFrom;

    private int position = PREAMBLE;

    /** Whether a file begins as a replay does. */
    public static boolean hasMagic(InputStream in) throws IOException {
        for (byte expected : MAGIC) {
            if (in.read() != expected) {
                return false;
            }
        }
        return true;
    }

    /** Begins to read a file. */
    public Frames(byte[] bytes) {
        file = ByteBuffer.wrap(bytes);
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] == 0) {
            end--;
        }
        zerosFrom = end;
        byte[] magic = Arrays.copyOf(bytes, MAGIC.length);
        if (Arrays.equals(magic, MAGIC_OF_A_SAVE)) {
            throw new OffstageException("it is a save, not a replay. Load it instead.");
        } else if (bytes.length < PREAMBLE || !Arrays.equals(magic, MAGIC)) {
            throw new OffstageException("it is not a replay, or its first bytes are damaged. Use another file.");
        }
        require(file.getInt(12) == checksum(0, bytes, 0, 12), "its first bytes do not match their checksum");
        if (file.getInt(8) < 1 || file.getInt(8) > FORMAT) {
            throw new OffstageException("it has replay format " + file.getInt(8) + ", and this version of Offstage"
                    + " reads formats 1 to " + FORMAT + ". Update the game.");
        }
    }

    /** The next frame, or null if the file has no more that is whole. */
    public @Nullable Frame next() {
        int at = position;
        if (file.limit() - at < FRAME_HEAD) {
            return null;
        }
        int start = at + FRAME_HEAD;
        int length = file.getInt(at + 1);
        if (!matches(at, at, 5)) {
            return null;
        }
        require(length >= 0, "the frame at byte " + at + " has no length");
        if (length > file.limit() - start - 4 || !matches(at, start, length)) {
            return null;
        }
        position = start + length + 4;
        return new Frame(file.get(at), Arrays.copyOfRange(file.array(), start, start + length));
    }

    /** Whether a part of a frame has its checksum after it. If not, the file is damaged unless its last zeros begin there. */
    private boolean matches(int frame, int from, int length) {
        boolean matches = file.getInt(from + length) == checksum(frame, file.array(), from, length);
        require(
                matches || zerosFrom < from + length + 4,
                "the frame at byte " + frame + " does not match its checksum");
        return matches;
    }

    /** Whether nothing but zeros is left. */
    public boolean isAtEnd() {
        return position >= zerosFrom;
    }

    /** The first bytes of every file. */
    public static byte[] preamble() {
        ByteBuffer out = ByteBuffer.allocate(PREAMBLE).put(MAGIC).putInt(FORMAT);
        return out.putInt(checksum(0, out.array(), 0, 12)).array();
    }

    /** A frame that is to be written at an offset. */
    public static byte[] frame(long offset, int kind, byte[] payload) {
        ByteBuffer out = ByteBuffer.allocate(FRAME_HEAD + payload.length + 4);
        out.put((byte) kind).putInt(payload.length);
        out.putInt(checksum(offset, out.array(), 0, 5));
        return out.put(payload)
                .putInt(checksum(offset, payload, 0, payload.length))
                .array();
    }

    /** With the offset in it, a frame that is missing or out of place shows too. */
    private static int checksum(long offset, byte[] bytes, int from, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, length);
        return (int) (crc.getValue() ^ offset);
    }

    public static void require(boolean sound, String otherwise) {
        if (!sound) {
            throw damaged(otherwise);
        }
    }

    static OffstageException damaged(String how) {
        return new OffstageException("it is damaged (" + how + "). Use another copy.");
    }
}
