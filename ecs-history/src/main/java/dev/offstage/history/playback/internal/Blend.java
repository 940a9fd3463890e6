package dev.offstage.history.playback.internal;

import dev.offstage.core.internal.types.Primitive;
import org.joml.Quaterniond;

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
    final class Rotation implements Blend {
        private final int first;
        private final Primitive type;
        private final Quaterniond from = new Quaterniond();
        private final Quaterniond to = new Quaterniond();

        public Rotation(int first, Primitive type) {
            this.first = first;
            this.type = type;
        }

        @Override
        public void apply(long[] earlier, int at, long[] into, double alpha) {
            load(earlier, at + first, from);
            load(into, first, to);
            if (from.isFinite() && to.isFinite() && !from.equals(to)) {
                to.slerp(from, 1 - alpha);
                into[first] = write(type, to.w);
                into[first + 1] = write(type, to.x);
                into[first + 2] = write(type, to.y);
                into[first + 3] = write(type, to.z);
            }
        }

        /** Columns are in the order of their names, so {@code w} is the first. */
        private void load(long[] row, int at, Quaterniond quaternion) {
            quaternion.set(
                    read(type, row[at + 1]), read(type, row[at + 2]), read(type, row[at + 3]), read(type, row[at]));
        }
    }
}
