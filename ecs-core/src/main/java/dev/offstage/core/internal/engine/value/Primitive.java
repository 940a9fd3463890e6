package dev.offstage.core.internal.engine.value;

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
    int width() {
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

    long get(Object array, int index) {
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

    void set(Object array, int index, long bits) {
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

    /** Appends the first elements of an array, as many to a {@code long} as fit. */
    void pack(Object array, int length, Parts out) {
        int each = Long.SIZE / width;
        for (int from = 0; from < length; from += each) {
            long word = 0;
            for (int i = Math.min(length, from + each) - 1; i >= from; i--) {
                word = word << width | (get(array, i) & (-1L >>> -width));
            }
            out.bits(word);
        }
    }

    /** One element of what {@link #pack} wrote, from {@code words[start]} on, with its neighbours above it. */
    long unpack(long[] words, int start, int index) {
        int each = Long.SIZE / width;
        return words[start + index / each] >>> (index % each * width);
    }

    /** How many {@code long}s {@link #pack} writes. */
    long words(long length) {
        int each = Long.SIZE / width;
        return (length + each - 1) / each;
    }
}
