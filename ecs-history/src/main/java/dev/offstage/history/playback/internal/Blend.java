package dev.offstage.history.playback.internal;

import dev.offstage.core.internal.engine.value.Primitive;
import dev.offstage.core.internal.platform.ArrayRanges;

/** How one column, or four for a quaternion, gets from one tick's bits to the next's. */
public sealed interface Blend {
    /** {@code into} holds the later row, and the earlier one begins at {@code earlier[at]}. */
    void apply(long[] earlier, int at, long[] into, double alpha);

    static double read(Primitive type, long bits) {
        return switch (type) {
            case FLOAT -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
            default -> (double) bits;
        };
    }

    static long write(Primitive type, double value) {
        return switch (type) {
            case FLOAT -> Float.floatToRawIntBits((float) value);
            case DOUBLE -> Double.doubleToRawLongBits(value);
            default -> Math.round(value);
        };
    }

    /** A straight line. NaN and infinity are not blended. */
    record Linear(int column, Primitive type) implements Blend {
        @Override
        public void apply(long[] earlier, int at, long[] into, double alpha) {
            double to = read(type, into[column]);
            double change = to - read(type, earlier[at + column]);
            if (change != 0 && Double.isFinite(change)) {
                into[column] = write(type, to - change * (1 - alpha));
            }
        }
    }

    /** The short way round. The result is within half a turn of the later angle, and is not wrapped. */
    record Angle(int column, Primitive type, double turn) implements Blend {
        @Override
        public void apply(long[] earlier, int at, long[] into, double alpha) {
            double to = read(type, into[column]);
            double change = Math.IEEEremainder(to - read(type, earlier[at + column]), turn);
            if (change != 0 && Double.isFinite(change)) {
                into[column] = write(type, to - change * (1 - alpha));
            }
        }
    }

    /** The shorter arc between two unit quaternions, at an even pace. Their four columns are adjacent. */
    record Rotation(int first, Primitive type) implements Blend {
        /** Above this cosine the arc is as good as straight, and its sine too small to divide by. */
        private static final double NEARLY_EQUAL = 1 - 1e-6;

        @Override
        public void apply(long[] earlier, int at, long[] into, double alpha) {
            double cosine = 0;
            for (int column = first; column < first + 4; column++) {
                cosine += read(type, earlier[at + column]) * read(type, into[column]);
            }
            if (!Double.isFinite(cosine) || ArrayRanges.equal(earlier, at + first, into, first, 4)) {
                return;
            }
            double fromShare = 1 - alpha;
            double toShare = alpha;
            if (Math.abs(cosine) < NEARLY_EQUAL) {
                double arc = Math.acos(Math.abs(cosine));
                fromShare = Math.sin(fromShare * arc) / Math.sin(arc);
                toShare = Math.sin(toShare * arc) / Math.sin(arc);
            }
            fromShare = Math.copySign(fromShare, cosine);
            for (int column = first; column < first + 4; column++) {
                into[column] =
                        write(type, fromShare * read(type, earlier[at + column]) + toShare * read(type, into[column]));
            }
        }
    }
}
