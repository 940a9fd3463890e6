package dev.offstage.history.save.internal.file;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.save.bytes.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.Checksum;

/** Reads one save's bytes from a stream: magic, format, length, payload and checksum. That is the same in every format. */
public final class Envelope {
    private static final byte[] MAGIC = "OFFSTAGE".getBytes(StandardCharsets.US_ASCII);

    /** A replay begins with these in place of a save's. */
    public static final String MAGIC_OF_A_REPLAY = "OFFSPLAY";

    /** Where the payload starts. */
    static final int PAYLOAD = MAGIC.length + 2 * Integer.BYTES;

    private final InputStream in;

    /** All that has been read, in an array that grows only as the stream bears out the length. */
    private byte[] bytes = new byte[1 << 12];

    private int filled;

    /** Reads up to the payload. */
    Envelope(InputStream in) throws IOException {
        this.in = in;
        boolean whole = fill(PAYLOAD);
        if (new String(bytes, 0, MAGIC.length, StandardCharsets.US_ASCII).equals(MAGIC_OF_A_REPLAY)) {
            throw new OffstageException("it is a replay, not a save. Open it with Replay.read.");
        }
        for (int i = 0; i < Math.min(filled, MAGIC.length); i++) {
            if (bytes[i] != MAGIC[i]) {
                throw new OffstageException("it is not an Offstage save.");
            }
        }
        Decoder.require(whole, "it is cut short");
        Decoder.require(length() >= 0 && length() < Integer.MAX_VALUE - 2 * PAYLOAD, "its length is wrong");
    }

    public static byte[] wrap(int format, byte[] payload) {
        ByteBuffer file = ByteBuffer.allocate(PAYLOAD + payload.length + Integer.BYTES);
        file.put(MAGIC).putInt(format).putInt(payload.length).put(payload);
        return file.putInt(checksum(file.array(), 0, file.position())).array();
    }

    static int checksum(byte[] bytes, int from, int to) {
        Checksum checksum = Platform.crc32c();
        checksum.update(bytes, from, to - from);
        return (int) checksum.getValue();
    }

    int format() {
        return ByteBuffer.wrap(bytes).getInt(MAGIC.length);
    }

    /** Of the payload. */
    int length() {
        return ByteBuffer.wrap(bytes).getInt(MAGIC.length + Integer.BYTES);
    }

    /** Of the whole save. */
    int size() {
        return PAYLOAD + length() + Integer.BYTES;
    }

    /** So many of the payload's first bytes, from the buffer's position to its limit. They are not verified. */
    ByteBuffer start(int count) throws IOException {
        Decoder.require(count <= length(), "its length is wrong");
        Decoder.require(fill(PAYLOAD + count), "it is cut short");
        return ByteBuffer.wrap(bytes, PAYLOAD, count);
    }

    /** An array that begins with the whole save, whose checksum is right. Nothing after that is read. */
    byte[] verified() throws IOException {
        Decoder.require(fill(size()), "it is cut short");
        int end = PAYLOAD + length();
        Decoder.require(ByteBuffer.wrap(bytes).getInt(end) == checksum(bytes, 0, end), "its checksum is wrong");
        return bytes;
    }

    /** False if the stream ends first. */
    private boolean fill(int end) throws IOException {
        while (filled < end) {
            if (filled == bytes.length) {
                bytes = Decoder.guard(() -> Arrays.copyOf(bytes, (int) Math.min(end, 2L * filled)));
            }
            int count = in.read(bytes, filled, Math.min(end, bytes.length) - filled);
            if (count < 0) {
                return false;
            }
            filled += count;
        }
        return true;
    }
}
