package dev.offstage.core.internal.platform;

import java.util.stream.IntStream;
import java.util.zip.Checksum;

/** The checksum of saves, which Android has only from API 34. */
final class PortableCrc32c implements Checksum {
    /** Castagnoli's, with its bits reversed. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private static final int[] REMAINDERS =
            IntStream.range(0, 256).map(PortableCrc32c::remainder).toArray();

    private int inverted = -1;

    private static int remainder(int octet) {
        int rest = octet;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            rest = (rest >>> 1) ^ (POLYNOMIAL & -(rest & 1));
        }
        return rest;
    }

    @Override
    public void update(int octet) {
        inverted = (inverted >>> Byte.SIZE) ^ REMAINDERS[(inverted ^ octet) & 0xFF];
    }

    @Override
    public void update(byte[] bytes, int from, int count) {
        for (int i = 0; i < count; i++) {
            update(bytes[from + i]);
        }
    }

    @Override
    public long getValue() {
        return Integer.toUnsignedLong(~inverted);
    }

    @Override
    public void reset() {
        inverted = -1;
    }
}
