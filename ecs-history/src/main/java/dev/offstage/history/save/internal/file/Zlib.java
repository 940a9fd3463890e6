package dev.offstage.history.save.internal.file;

import java.io.ByteArrayOutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Compresses bytes with the JDK's zlib. */
public final class Zlib {
    /** No deflated data unpacks to more than so many times its size. */
    private static final long BEST_RATIO = 1032;

    /** Of 1 to 9. A higher one makes saves smaller and slower. */
    private static final int LEVEL = 4;

    private Zlib() {}

    public static byte[] pack(byte[] bytes) {
        Deflater deflater = new Deflater(LEVEL);
        try {
            deflater.setInput(bytes);
            deflater.finish();
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            byte[] piece = new byte[1 << 14];
            while (!deflater.finished()) {
                packed.write(piece, 0, deflater.deflate(piece));
            }
            return packed.toByteArray();
        } finally {
            deflater.end();
        }
    }

    /** Refuses, as damaged, what does not unpack to exactly the given size. It never unpacks more. */
    public static byte[] unpack(byte[] packed, int from, int length, int size) {
        Decoder.require(size >= 0 && size <= BEST_RATIO * length, "its unpacked size is wrong");
        byte[] bytes = Decoder.guard(() -> new byte[size]);
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(packed, from, length);
            int filled = 0;
            for (int more = 1; more > 0 && filled < size; filled += more) {
                more = inflater.inflate(bytes, filled, size - filled);
            }
            Decoder.require(
                    filled == size
                            && inflater.inflate(new byte[1]) == 0
                            && inflater.finished()
                            && inflater.getRemaining() == 0,
                    "its unpacked size is wrong");
            return bytes;
        } catch (DataFormatException e) {
            throw Decoder.damaged("it cannot be unpacked", e);
        } finally {
            inflater.end();
        }
    }
}
