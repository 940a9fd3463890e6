package dev.offstage.history.save.internal.file;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.history.internal.codec.Deflate;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;

/**
 * The payload of an {@link Envelope}: a header with a checksum of its own, so that it can be read alone, and a
 * compressed body.
 *
 * @param body unpacked. That of format 1 is one without columns
 */
@SuppressWarnings("ArrayRecordComponent")
public record SaveContent(Header header, byte[] body) {
    /** No deflated data unpacks to more than so many times its size. */
    private static final long BEST_RATIO = 1032;

    /** Of 1 to 9. A higher one makes saves smaller and slower. */
    private static final int LEVEL = 4;

    public static final int FORMAT = 3;

    /** For a stream, which does not say how long it is. */
    public static final long UNKNOWN_SIZE = -1;

    /** The refusal of a save that is whole, but that a later Offstage wrote. */
    public static final class UnknownFormat extends OffstageException {
        private static final long serialVersionUID = 1;

        UnknownFormat(String message) {
            super(message);
        }
    }

    public byte[] toBytes() {
        byte[] head = header.toBytes();
        byte[] packed = Deflate.pack(body, 0, body.length, LEVEL);
        ByteBuffer payload = ByteBuffer.allocate(3 * Integer.BYTES + head.length + packed.length);
        payload.putInt(head.length).put(head).putInt(Envelope.checksum(head, 0, head.length));
        payload.putInt(body.length).put(packed);
        return Envelope.wrap(FORMAT, payload.array());
    }

    /** If the stream's size is given, all of its bytes have to be the save's. */
    public static SaveContent read(InputStream in, long size, int maxUnpackedBytes) throws IOException {
        return read(open(in, size), maxUnpackedBytes);
    }

    /** From format 2 on it reads no further than the header. */
    public static Header readHeader(InputStream in, long size, int maxUnpackedBytes) throws IOException {
        Envelope envelope = open(in, size);
        return hasHeader(envelope) ? readHeader(envelope) : read(envelope, maxUnpackedBytes).header;
    }

    /** Returns the header of a save whose checksum is right, without unpacking it. */
    public static Header verify(InputStream in, long size, int maxUnpackedBytes) throws IOException {
        Envelope envelope = open(in, size);
        envelope.verified();
        return hasHeader(envelope) ? readHeader(envelope) : read(envelope, maxUnpackedBytes).header;
    }

    /** Formats 2 and 3 differ only in the kinds of table that the body may have. */
    private static boolean hasHeader(Envelope envelope) {
        return envelope.format() == 2 || envelope.format() == FORMAT;
    }

    private static Envelope open(InputStream in, long size) throws IOException {
        Envelope envelope = new Envelope(in);
        Decoder.require(
                size == UNKNOWN_SIZE || size == envelope.size(),
                size < envelope.size() ? "it is cut short" : "its length is wrong");
        return envelope;
    }

    private static SaveContent read(Envelope envelope, int maxUnpackedBytes) throws IOException {
        if (!hasHeader(envelope)) {
            return readOtherFormat(envelope);
        }
        Header header = readHeader(envelope);
        int packedAt = headerEnd(envelope) + Integer.BYTES;
        int size = envelope.start(packedAt).getInt(Envelope.PAYLOAD + packedAt - Integer.BYTES);
        if (size > maxUnpackedBytes) {
            throw new OffstageException("it says that it unpacks to " + size + " bytes, and the limit is "
                    + maxUnpackedBytes + ". It is damaged, or needs a higher Saves.Builder.maxUnpackedBytes.");
        }
        int packed = envelope.length() - packedAt;
        // At its worst zlib adds a small fraction, so a longer stream need not be read to be refused.
        Decoder.require(packed <= size + size / 64L + 64, "its length is wrong");
        return new SaveContent(header, unpack(envelope.verified(), Envelope.PAYLOAD + packedAt, packed, size));
    }

    /** Counted from the start of the payload, with its checksum. */
    private static int headerEnd(Envelope envelope) throws IOException {
        int length = envelope.start(Integer.BYTES).getInt();
        Decoder.require(length >= 0 && length <= Header.MAX_BYTES, "the length of its header is wrong");
        return length + 2 * Integer.BYTES;
    }

    private static Header readHeader(Envelope envelope) throws IOException {
        ByteBuffer start = envelope.start(headerEnd(envelope));
        byte[] head = new byte[start.getInt()];
        start.get(head);
        Decoder.require(start.getInt() == Envelope.checksum(head, 0, head.length), "its checksum is wrong");
        return Decoder.guard(() -> Header.read(head));
    }

    private static SaveContent readOtherFormat(Envelope envelope) throws IOException {
        byte[] verified = envelope.verified();
        if (envelope.format() != 1) {
            throw new UnknownFormat("it is in save format " + envelope.format()
                    + ", and this Offstage reads formats 1 to " + FORMAT + ". Update the game.");
        }
        return Decoder.guard(() -> {
            byte[] payload = Arrays.copyOfRange(verified, Envelope.PAYLOAD, Envelope.PAYLOAD + envelope.length());
            Decoder in = new Decoder(payload);
            Header header = Header.readFormatOne(in);
            byte[] body = new byte[1 + in.remaining()]; // after a count of no columns
            System.arraycopy(payload, payload.length - in.remaining(), body, 1, in.remaining());
            return new SaveContent(header, body);
        });
    }

    /** Refuses, as damaged, what does not unpack to exactly the given size. It never unpacks more. */
    private static byte[] unpack(byte[] packed, int from, int length, int size) {
        Decoder.require(size >= 0 && size <= BEST_RATIO * length, "its unpacked size is wrong");
        byte[] bytes = Decoder.guard(() -> new byte[size]);
        try {
            Decoder.require(Deflate.unpack(packed, from, length, bytes, 0, size), "its unpacked size is wrong");
        } catch (DataFormatException e) {
            throw Decoder.damaged("it cannot be unpacked", e);
        }
        return bytes;
    }
}
