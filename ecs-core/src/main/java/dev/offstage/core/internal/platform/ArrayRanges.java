package dev.offstage.core.internal.platform;

/** Compares ranges of arrays. A {@code mismatch} returns the first offset at which they differ, or -1. */
public final class ArrayRanges {
    private ArrayRanges() {}

    public static boolean equal(long[] a, int from, long[] b, int to, int count) {
        return mismatch(a, from, b, to, count) < 0;
    }

    /** Takes any two NaNs for the same, and otherwise compares bits. */
    public static boolean equal(float[] a, int from, float[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count) < 0;
        }
        int same = 0;
        while (same < count && Float.compare(a[from + same], b[to + same]) == 0) {
            same++;
        }
        return same == count;
    }

    /** Takes any two NaNs for the same, and otherwise compares bits. */
    public static boolean equal(double[] a, int from, double[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count) < 0;
        }
        int same = 0;
        while (same < count && Double.compare(a[from + same], b[to + same]) == 0) {
            same++;
        }
        return same == count;
    }

    public static int mismatch(boolean[] a, int from, boolean[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count);
        }
        int same = 0;
        while (same < count && a[from + same] == b[to + same]) {
            same++;
        }
        return same < count ? same : -1;
    }

    public static int mismatch(byte[] a, int from, byte[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count);
        }
        int same = 0;
        while (same < count && a[from + same] == b[to + same]) {
            same++;
        }
        return same < count ? same : -1;
    }

    public static int mismatch(short[] a, int from, short[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count);
        }
        int same = 0;
        while (same < count && a[from + same] == b[to + same]) {
            same++;
        }
        return same < count ? same : -1;
    }

    public static int mismatch(char[] a, int from, char[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count);
        }
        int same = 0;
        while (same < count && a[from + same] == b[to + same]) {
            same++;
        }
        return same < count ? same : -1;
    }

    public static int mismatch(int[] a, int from, int[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count);
        }
        int same = 0;
        while (same < count && a[from + same] == b[to + same]) {
            same++;
        }
        return same < count ? same : -1;
    }

    public static int mismatch(long[] a, int from, long[] b, int to, int count) {
        if (!Platform.PORTABLE) {
            return Jvm.mismatch(a, from, b, to, count);
        }
        int same = 0;
        while (same < count && a[from + same] == b[to + same]) {
            same++;
        }
        return same < count ? same : -1;
    }
}
