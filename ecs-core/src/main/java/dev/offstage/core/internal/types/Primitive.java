package dev.offstage.core.internal.types;

import dev.offstage.core.internal.platform.ArrayRanges;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The primitive types, and how each is held in a {@code long}: sign-extended, floating point by its raw bits. */
public enum Primitive {
    BOOLEAN(boolean.class, Boolean.class, 8),
    BYTE(byte.class, Byte.class, 8),
    SHORT(short.class, Short.class, 16),
    CHAR(char.class, Character.class, 16),
    INT(int.class, Integer.class, 32),
    LONG(long.class, Long.class, 64),
    FLOAT(float.class, Float.class, 32),
    DOUBLE(double.class, Double.class, 64);

    private static final Primitive[] ALL = values();

    private final Class<?> type;
    private final Class<?> boxed;
    private final int width;

    Primitive(Class<?> type, Class<?> boxed, int width) {
        this.type = type;
        this.boxed = boxed;
        this.width = width;
    }

    public static @Nullable Primitive of(Class<?> type) {
        for (Primitive primitive : ALL) {
            if (primitive.type == type) {
                return primitive;
            }
        }
        return null;
    }

    public static @Nullable Primitive ofBox(Class<?> type) {
        for (Primitive primitive : ALL) {
            if (primitive.boxed == type) {
                return primitive;
            }
        }
        return null;
    }

    public Class<?> type() {
        return type;
    }

    /** In bits. */
    public int width() {
        return width;
    }

    /** Ignores whatever lies above the type's width. */
    public Object box(long bits) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf((byte) bits != 0);
            case BYTE -> Byte.valueOf((byte) bits);
            case SHORT -> Short.valueOf((short) bits);
            case CHAR -> Character.valueOf((char) bits);
            case INT -> Integer.valueOf((int) bits);
            case LONG -> Long.valueOf(bits);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
        };
    }

    public long unbox(Object box) {
        return switch (this) {
            case BOOLEAN -> (Boolean) box ? 1 : 0;
            case CHAR -> (Character) box;
            case FLOAT -> Float.floatToRawIntBits((Float) box);
            case DOUBLE -> Double.doubleToRawLongBits((Double) box);
            default -> ((Number) box).longValue();
        };
    }

    public long get(Object array, int index) {
        return switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] ? 1 : 0;
            case BYTE -> ((byte[]) array)[index];
            case SHORT -> ((short[]) array)[index];
            case CHAR -> ((char[]) array)[index];
            case INT -> ((int[]) array)[index];
            case LONG -> ((long[]) array)[index];
            case FLOAT -> Float.floatToRawIntBits(((float[]) array)[index]);
            case DOUBLE -> Double.doubleToRawLongBits(((double[]) array)[index]);
        };
    }

    public void set(Object array, int index, long bits) {
        switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] = (byte) bits != 0;
            case BYTE -> ((byte[]) array)[index] = (byte) bits;
            case SHORT -> ((short[]) array)[index] = (short) bits;
            case CHAR -> ((char[]) array)[index] = (char) bits;
            case INT -> ((int[]) array)[index] = (int) bits;
            case LONG -> ((long[]) array)[index] = bits;
            case FLOAT -> ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
            case DOUBLE -> ((double[]) array)[index] = Double.longBitsToDouble(bits);
        }
    }

    public Object copyOfRange(Object array, int from, int to) {
        return switch (this) {
            case BOOLEAN -> Arrays.copyOfRange((boolean[]) array, from, to);
            case BYTE -> Arrays.copyOfRange((byte[]) array, from, to);
            case SHORT -> Arrays.copyOfRange((short[]) array, from, to);
            case CHAR -> Arrays.copyOfRange((char[]) array, from, to);
            case INT -> Arrays.copyOfRange((int[]) array, from, to);
            case LONG -> Arrays.copyOfRange((long[]) array, from, to);
            case FLOAT -> Arrays.copyOfRange((float[]) array, from, to);
            case DOUBLE -> Arrays.copyOfRange((double[]) array, from, to);
        };
    }

    /** The first of so many places at which two arrays differ in any bit, or -1. */
    public int mismatch(Object a, int from, Object b, int to, int count) {
        return switch (this) {
            case BOOLEAN -> ArrayRanges.mismatch((boolean[]) a, from, (boolean[]) b, to, count);
            case BYTE -> ArrayRanges.mismatch((byte[]) a, from, (byte[]) b, to, count);
            case SHORT -> ArrayRanges.mismatch((short[]) a, from, (short[]) b, to, count);
            case CHAR -> ArrayRanges.mismatch((char[]) a, from, (char[]) b, to, count);
            case INT -> ArrayRanges.mismatch((int[]) a, from, (int[]) b, to, count);
            case LONG -> ArrayRanges.mismatch((long[]) a, from, (long[]) b, to, count);
            case FLOAT -> mismatch((float[]) a, from, (float[]) b, to, count);
            case DOUBLE -> mismatch((double[]) a, from, (double[]) b, to, count);
        };
    }

    /** {@code Arrays.mismatch} takes any two NaNs for the same. */
    private static int mismatch(float[] a, int from, float[] b, int to, int count) {
        for (int i = 0; i < count; i++) {
            if (Float.floatToRawIntBits(a[from + i]) != Float.floatToRawIntBits(b[to + i])) {
                return i;
            }
        }
        return -1;
    }

    private static int mismatch(double[] a, int from, double[] b, int to, int count) {
        for (int i = 0; i < count; i++) {
            if (Double.doubleToRawLongBits(a[from + i]) != Double.doubleToRawLongBits(b[to + i])) {
                return i;
            }
        }
        return -1;
    }

    /** Writes the first elements of an array from {@code words[start]} on, as many to a {@code long} as fit. */
    public void pack(Object array, int length, long[] words, int start) {
        int each = Long.SIZE / width;
        for (int from = 0; from < length; from += each) {
            long word = 0;
            for (int i = Math.min(length, from + each) - 1; i >= from; i--) {
                word = word << width | (get(array, i) & (-1L >>> -width));
            }
            words[start + from / each] = word;
        }
    }

    /** One element of what {@link #pack} wrote, from {@code words[start]} on, with its neighbours above it. */
    public long unpack(long[] words, int start, int index) {
        int each = Long.SIZE / width;
        return words[start + index / each] >>> (index % each * width);
    }

    /** How many {@code long}s {@link #pack} writes. */
    public long words(long length) {
        int each = Long.SIZE / width;
        return (length + each - 1) / each;
    }
}
