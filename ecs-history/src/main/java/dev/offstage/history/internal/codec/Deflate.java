package dev.offstage.history.internal.codec;

import java.io.ByteArrayOutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Compresses whole arrays with the JDK's zlib. */
public final class Deflate {
    /** The level for what is packed while the game runs. Levels go up to 9, which is the smallest and slowest. */
    public static final int FASTEST = Deflater.BEST_SPEED;

    private static final int LARGEST_PIECE = 1 << 14;

    private Deflate() {}

    public static byte[] pack(byte[] data, int from, int length, int level) {
        Deflater deflater = new Deflater(level);
        try {
            deflater.setInput(data, from, length);
            deflater.finish();
            byte[] piece = new byte[Math.min(LARGEST_PIECE, length + 64)];
            ByteArrayOutputStream packed = new ByteArrayOutputStream(piece.length);
            while (!deflater.finished()) {
                packed.write(piece, 0, deflater.deflate(piece));
            }
            return packed.toByteArray();
        } finally {
            deflater.end();
        }
    }

    /**
     * Unpacks into a range of an array, and never writes beyond it.
     *
     * @return whether the packed bytes were used up and filled the range exactly
     */
    public static boolean unpack(byte[] packed, int from, int length, byte[] out, int to, int size)
            throws DataFormatException {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(packed, from, length);
            int filled = 0;
            for (int more = 1; more > 0 && filled < size; filled += more) {
                more = inflater.inflate(out, to + filled, size - filled);
            }
            return filled == size
                    && inflater.inflate(new byte[1]) == 0
                    && inflater.finished()
                    && inflater.getRemaining() == 0;
        } finally {
            inflater.end();
        }
    }

    /** Unpacks what {@link #pack} returned in this process, which cannot be damaged. */
    public static void unpackOwn(byte[] packed, byte[] out, int to, int size) {
        try {
            if (!unpack(packed, 0, packed.length, out, to, size)) {
                throw new DataFormatException("a block has the wrong size");
            }
        } catch (DataFormatException e) {
            throw new IllegalStateException(e);
        }
    }
}
