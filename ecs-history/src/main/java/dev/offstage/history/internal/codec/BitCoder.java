package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.types.HeapSizes;
import java.util.Arrays;

/**
 * Writes or reads a stream of bits through the same calls: each takes the value to write and returns the value coded.
 * A format is then described once, and cannot be read differently from how it was written.
 */
public final class BitCoder {
    /** Quotients below this are unary; larger ones, which are outliers, take twice their logarithm. */
    private static final int UNARY = 4;

    public final boolean reading;
    private long[] words;
    private long position;

    public BitCoder() {
        reading = false;
        words = new long[64];
    }

    public BitCoder(long[] words) {
        reading = true;
        this.words = words;
    }

    /** With a spare word, so that reading can always look 64 bits ahead. */
    public long[] toArray() {
        return Arrays.copyOf(words, (int) (position >>> 6) + 2);
    }

    public long bytes() {
        return HeapSizes.ofArray(words.length, Long.BYTES);
    }

    public boolean flag(boolean value) {
        return bits(value ? 1 : 0, 1) != 0;
    }

    /** From 0 to 64 bits. When writing, the value must fit in them. */
    public long bits(long value, int count) {
        if (!reading) {
            put(value, count);
            return value;
        }
        long read = count == 0 ? 0 : peek() & (-1L >>> -count);
        position += count;
        return read;
    }

    /** A Rice code for an unsigned value of about {@code k} bits, where {@code k} is from 0 to 63. */
    public long rice(long value, int k) {
        if (reading) {
            int zeros = Math.min(UNARY, Long.numberOfTrailingZeros(peek()));
            position += Math.min(UNARY, zeros + 1);
            long quotient = zeros < UNARY ? zeros : gamma(0) + UNARY - 1;
            return quotient << k | bits(0, k);
        }
        long quotient = value >>> k;
        long low = value & ~(-1L << k);
        if (quotient >= 0 && quotient < UNARY && k < Long.SIZE - UNARY) {
            put((low << 1 | 1) << quotient, (int) quotient + 1 + k);
            return value;
        } else if (quotient >= 0 && quotient < UNARY) {
            put(1L << quotient, (int) quotient + 1);
        } else {
            put(0, UNARY);
            gamma(quotient - UNARY + 1);
        }
        put(low, k);
        return value;
    }

    /** An Elias gamma code, for an unsigned value above zero. */
    private long gamma(long value) {
        int length = reading ? Long.numberOfTrailingZeros(peek()) : 63 - Long.numberOfLeadingZeros(value);
        bits(1L << length, length + 1);
        return 1L << length | bits(value & ~(1L << length), length);
    }

    private long peek() {
        int word = (int) (position >>> 6);
        return words[word] >>> position | words[word + 1] << 1 << ~position;
    }

    private void put(long value, int count) {
        int word = (int) (position >>> 6);
        if (word + 1 >= words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        words[word] |= value << position;
        words[word + 1] = value >>> 1 >>> ~position;
        position += count;
    }
}
