package dev.offstage.history.playback.internal;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The events of one tick, as rows of {@link #COLUMNS} numbers. Each column takes only the bits by which its values
 * differ within the tick, and any cell can be read without unpacking the rest.
 */
public final class EventBatch {
    public static final int CHANNEL = 0;
    public static final int KIND = 1;
    public static final int ROLE = 2;
    public static final int SUBJECT = 3;
    public static final int VALUE = 4;
    public static final int X = 5;
    public static final int Y = 6;
    public static final int Z = 7;
    static final int COLUMNS = 8;

    public final long tick;

    /** When the tick began. */
    public final double seconds;

    public final int size;

    /** Whether it has to stay, because resimulating its tick would not log it again. */
    final boolean pinned;

    private final int rowBits;

    /** For each column its least value (32 bits), place in a row (16) and width (16); then the rows, and a spare word. */
    private final long[] words;

    EventBatch(long tick, double seconds, IntArrayList rows, boolean pinned) {
        this.pinned = pinned;
        this.tick = tick;
        this.seconds = seconds;
        size = rows.size() / COLUMNS;
        int[] cells = rows.elements();
        long[] header = new long[COLUMNS];
        int bits = 0;
        for (int column = 0; column < COLUMNS; column++) {
            int least = Integer.MAX_VALUE;
            int most = Integer.MIN_VALUE;
            for (int at = column; at < size * COLUMNS; at += COLUMNS) {
                least = Math.min(least, cells[at]);
                most = Math.max(most, cells[at]);
            }
            int width = Integer.SIZE - Integer.numberOfLeadingZeros(most - least);
            header[column] = (long) least << 32 | (long) bits << 16 | width;
            bits += width;
        }
        rowBits = bits;
        words = Arrays.copyOf(header, COLUMNS + (int) ((long) size * bits / Long.SIZE) + 2);
        for (int column = 0; column < COLUMNS; column++) {
            for (int row = 0; (char) header[column] > 0 && row < size; row++) {
                long value = Integer.toUnsignedLong(cells[row * COLUMNS + column] - (int) (header[column] >> 32));
                long bit = bitOf(row, header[column]);
                words[(int) (bit >> 6)] |= value << bit;
                words[(int) (bit >> 6) + 1] |= value >>> 1 >>> ~bit;
            }
        }
    }

    private long bitOf(int row, long column) {
        return COLUMNS * Long.SIZE + (long) row * rowBits + (char) (column >> 16);
    }

    public int get(int row, int column) {
        long header = words[column];
        long bit = bitOf(row, header);
        long value = words[(int) (bit >> 6)] >>> bit | words[(int) (bit >> 6) + 1] << 1 << ~bit;
        return (int) (header >> 32) + (int) (value & ((1L << (char) header) - 1));
    }

    public int[] row(int row) {
        int[] cells = new int[COLUMNS];
        for (int column = 0; column < COLUMNS; column++) {
            cells[column] = get(row, column);
        }
        return cells;
    }

    long bytes() {
        return 72 + 8L * words.length;
    }
}
