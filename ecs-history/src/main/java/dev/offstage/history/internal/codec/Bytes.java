package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.platform.LittleEndian;
import java.util.Arrays;

/**
 * A byte buffer of variable-length integers. The low three bits of the first byte give the length, so a number is read or
 * written with one unaligned access and no loop. One too wide for that leaves out its trailing zero bytes instead, of
 * which a round {@code double} has many.
 */
public final class Bytes {
    private static final int WIDE = 7;

    /** Every array ends in this much slack, which the wide accesses run into. */
    private static final int SLACK = 9;

    public byte[] data;

    /** Where the next number is read or written. */
    public int at;

    public Bytes(int capacity) {
        data = new byte[capacity + SLACK];
    }

    public Bytes(byte[] data, int at) {
        this.data = data;
        this.at = at;
    }

    /** Makes room for this many more numbers. */
    public void reserve(int numbers) {
        int needed = at + (numbers + 1) * SLACK;
        if (needed > data.length) {
            data = Arrays.copyOf(data, Math.max(needed, data.length + data.length / 2));
        }
    }

    public byte[] trimmed() {
        return Arrays.copyOf(data, at + SLACK);
    }

    public void put(long value) {
        int extra = (Long.SIZE + 2 - Long.numberOfLeadingZeros(value)) >> 3;
        if (extra < WIDE) {
            LittleEndian.put(data, at, value << 3 | extra);
            at += extra + 1;
        } else {
            int zeros = Long.numberOfTrailingZeros(value) >> 3;
            data[at] = (byte) (zeros << 3 | WIDE);
            LittleEndian.put(data, at + 1, value >>> (8 * zeros));
            at += 9 - zeros;
        }
    }

    /** For a number that mostly takes one byte. Then the processor can go on to the next before this one is read. */
    public long getSmall() {
        int first = data[at];
        if ((first & 7) != 0) {
            return get();
        }
        at++;
        return (first & 0xFFL) >>> 3;
    }

    public long get() {
        long word = LittleEndian.get(data, at);
        int extra = (int) word & 7;
        if (extra < WIDE) {
            at += extra + 1;
            return (word & (-1L >>> (56 - 8 * extra))) >>> 3;
        }
        int zeros = (int) word >> 3 & 7;
        long value = LittleEndian.get(data, at + 1) << (8 * zeros);
        at += 9 - zeros;
        return value;
    }

    public static long zigzag(long signed) {
        return signed << 1 ^ signed >> 63;
    }

    public static long unzigzag(long zigzag) {
        return zigzag >>> 1 ^ -(zigzag & 1);
    }
}
