package dev.offstage.fidelity.internal.memo;

/**
 * Which phases a leg depended on, packed in a long: up to four moduli of 16 bits, the first lowest. Each is the least
 * common multiple of the periods asked for so far, so the leg is the same for any start tick with the same remainders.
 */
public final class Periods {
    /** The leg is the same whenever it starts. */
    public static final long NONE = 0;

    /** The leg repeats too rarely to be worth remembering. */
    public static final long TOO_MANY = -1;

    private static final int MAX_MODULUS = 0xFFFF;

    private Periods() {}

    public static long with(long periods, int period) {
        if (periods == TOO_MANY) {
            return TOO_MANY;
        }
        int count = (Long.SIZE - Long.numberOfLeadingZeros(periods) + 15) / 16;
        int last = count == 0 ? 1 : first(periods >>> (16 * (count - 1)));
        if (last % period == 0) {
            return periods;
        }
        long modulus = (long) last / gcd(last, period) * period;
        return count == 4 || modulus > MAX_MODULUS ? TOO_MANY : periods | modulus << (16 * count);
    }

    static int first(long periods) {
        return (int) periods & MAX_MODULUS;
    }

    static long rest(long periods) {
        return periods >>> 16;
    }

    private static int gcd(int a, int b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
