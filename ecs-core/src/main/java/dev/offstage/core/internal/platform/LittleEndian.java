package dev.offstage.core.internal.platform;

/** Reads and writes a {@code long} at any place in an array of bytes. On a JVM that is one instruction. */
public final class LittleEndian {
    private LittleEndian() {}

    public static long get(byte[] bytes, int at) {
        return Platform.PORTABLE ? getByBytes(bytes, at) : Jvm.getLong(bytes, at);
    }

    public static void put(byte[] bytes, int at, long value) {
        if (Platform.PORTABLE) {
            putByBytes(bytes, at, value);
        } else {
            Jvm.putLong(bytes, at, value);
        }
    }

    private static long getByBytes(byte[] bytes, int at) {
        long value = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            value |= (bytes[at + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }

    private static void putByBytes(byte[] bytes, int at, long value) {
        for (int i = 0; i < Long.BYTES; i++) {
            bytes[at + i] = (byte) (value >>> (Byte.SIZE * i));
        }
    }
}
