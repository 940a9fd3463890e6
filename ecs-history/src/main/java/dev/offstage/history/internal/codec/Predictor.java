package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.types.Primitive;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Codes each value of a page as its distance from a guess. A cell's series is extrapolated at orders one to four, in its
 * own arithmetic, and the order that has lately been best for it is used; the size of its recent errors sets the Rice
 * parameter. Both sides learn this from values already coded, so none of it is stored. A series too young to have a
 * record of its own borrows its column's.
 */
public final class Predictor {
    private static final int GUESSES = 4;

    /** From this many values on, a cell keeps its own score. */
    private static final int MATURE = 4;

    /** A column's scores: one set for each age below maturity, and one for rows that appear. */
    private static final int CONTEXTS = MATURE + 1;

    /** Every guess is tried on one value in this many, and otherwise only the best. */
    private static final int REVIEW = 8;

    /** A series is the three values before its cell's present one, newest first, and its guesses' scores of 16 bits each. */
    private static final int STRIDE = 4;

    private static final int SCORES = 3;

    /** An age counts up to maturity, and then round the turns of a review. */
    private static final int AGE_BITS = 4;

    private static final int AGE_MASK = (1 << AGE_BITS) - 1;

    private final BitCoder coder;
    private final @Nullable Primitive[] types;
    private final long[] values;

    /** Per cell: the number of its series, above its age. Most cells never change, and have none, which is number 0. */
    private final int[] handles;

    private long[] series = new long[64 * STRIDE];
    private int seriesCount = 1;

    private final long[] columnScores;
    private final int[] columnTurns;
    private final long[] lastValue;
    private final long[] lastStep;
    private final long[] guesses = new long[GUESSES];

    /** The type is null for a column of ordinals or dictionary indexes. */
    public Predictor(BitCoder coder, @Nullable Primitive[] types, int rows) {
        this.coder = coder;
        this.types = types;
        values = new long[rows * types.length];
        handles = new int[values.length];
        columnScores = new long[types.length * CONTEXTS];
        Arrays.fill(columnScores, 0x0080_0080_0080_0080L);
        columnTurns = new int[columnScores.length];
        lastValue = new long[types.length];
        lastStep = new long[types.length];
    }

    public long bytes() {
        return 12L * values.length + 8L * series.length + 16L * columnScores.length;
    }

    public long value(int row, int column) {
        return values[row * types.length + column];
    }

    /** Starts a series afresh. */
    public void reset(int row, int column, long value) {
        int cell = row * types.length + column;
        values[cell] = value;
        handles[cell] &= ~AGE_MASK;
    }

    /** Codes a column of a row that has just appeared. */
    public void codeFirst(int row, int column, long value, long tick) {
        guesses[0] = lastValue[column];
        guesses[1] = 0;
        guesses[2] = tick;
        guesses[3] = column == 0 ? -1 : value(row, column - 1);
        long coded = code(value, columnScores, column * CONTEXTS + MATURE);
        lastValue[column] = coded;
        reset(row, column, coded);
    }

    /** Codes the next value of a series. */
    public long codeNext(int row, int column, long value) {
        int cell = row * types.length + column;
        int handle = handles[cell] == 0 ? newSeries() : handles[cell];
        int age = handle & AGE_MASK;
        int past = (handle >>> AGE_BITS) * STRIDE;
        long now = values[cell];
        long coded;
        if (age < MATURE) {
            coded = codeYoung(value, now, past, column, age);
        } else if (age == MATURE) {
            for (int i = 0; i < GUESSES; i++) {
                guesses[i] = extrapolate(now, past, column, i);
            }
            coded = code(value, series, past + SCORES);
        } else {
            int best = best(series[past + SCORES]);
            coded = codeAgainst(value, extrapolate(now, past, column, best), best, series, past + SCORES);
        }
        handles[cell] = age == MATURE + REVIEW - 1 ? handle + 1 - REVIEW : handle + 1;
        series[past + 2] = series[past + 1];
        series[past + 1] = series[past];
        series[past] = now;
        values[cell] = coded;
        return coded;
    }

    private int newSeries() {
        if (seriesCount * STRIDE == series.length) {
            series = Arrays.copyOf(series, Math.min(4 * series.length, (values.length + 1) * STRIDE));
        }
        return seriesCount++ << AGE_BITS;
    }

    private long codeYoung(long value, long now, int past, int column, int age) {
        int context = column * CONTEXTS + age;
        int turn = columnTurns[context]++;
        long coded;
        if (turn % REVIEW == 0 || turn < REVIEW) {
            for (int i = 0; i < GUESSES; i++) {
                guesses[i] = guessYoung(now, past, column, age, i);
            }
            coded = code(value, columnScores, context);
        } else {
            int best = best(columnScores[context]);
            coded = codeAgainst(value, guessYoung(now, past, column, age, best), best, columnScores, context);
        }
        series[past + SCORES] = columnScores[context];
        lastValue[column] = coded;
        lastStep[column] = coded - now;
        return coded;
    }

    /** A series too short for an order guesses from its neighbours in its place, or that it toggles. */
    private long guessYoung(long now, int past, int column, int age, int guess) {
        if (guess <= age) {
            return extrapolate(now, past, column, guess);
        }
        return guess == 1 ? lastValue[column] : guess == 2 ? now + lastStep[column] : age >= 1 ? series[past] : 0;
    }

    /** Codes against one guess, which is number {@code best}, and scores that alone. */
    private long codeAgainst(long value, long guess, int best, long[] scoreboard, int at) {
        long scores = scoreboard[at];
        long error = coder.rice(Bytes.zigzag(value - guess), parameter(scores, best));
        scoreboard[at] = learn(scores, best, error, 2);
        return guess + Bytes.unzigzag(error);
    }

    /** Codes against the best of {@link #guesses}, then scores them all. */
    private long code(long value, long[] scoreboard, int at) {
        long scores = scoreboard[at];
        int best = best(scores);
        long error = coder.rice(Bytes.zigzag(value - guesses[best]), parameter(scores, best));
        long coded = guesses[best] + Bytes.unzigzag(error);
        for (int i = 0; i < GUESSES; i++) {
            scores = learn(scores, i, Bytes.zigzag(coded - guesses[i]), i == best ? 2 : 1);
        }
        scoreboard[at] = scores;
        return coded;
    }

    /** A score is the running mean of the errors' lengths, in sixteenths of a bit. */
    private static int score(long scores, int guess) {
        return (int) (scores >>> (16 * guess)) & 0xFFFF;
    }

    private static long learn(long scores, int guess, long error, int inertia) {
        int length = 16 * (Long.SIZE - Long.numberOfLeadingZeros(error));
        return scores + ((long) ((length - score(scores, guess)) >> inertia) << (16 * guess));
    }

    private static int best(long scores) {
        int low = Math.min(score(scores, 0) << 2, score(scores, 1) << 2 | 1);
        return Math.min(low, Math.min(score(scores, 2) << 2 | 2, score(scores, 3) << 2 | 3)) & 3;
    }

    private static int parameter(long scores, int guess) {
        return Math.min(63, Math.max(0, score(scores, guess) - 4) >> 4);
    }

    /**
     * The polynomial of this degree through the last values, one step on: the present value plus so many of its backward
     * differences. Neighbouring cells differ in their best degree, so a branch on it would often be mispredicted.
     */
    private long extrapolate(long a, int past, int column, int degree) {
        long b = series[past];
        long c = series[past + 1];
        long d = series[past + 2];
        if (types[column] == Primitive.FLOAT) {
            return Float.floatToIntBits((float) extrapolate(degree, real(a), real(b), real(c), real(d)));
        } else if (types[column] == Primitive.DOUBLE) {
            return Double.doubleToLongBits(extrapolate(
                    degree,
                    Double.longBitsToDouble(a),
                    Double.longBitsToDouble(b),
                    Double.longBitsToDouble(c),
                    Double.longBitsToDouble(d)));
        }
        long second = a - 2 * b + c;
        return a + takes(degree, 1) * (a - b) + takes(degree, 2) * second + takes(degree, 3) * (second - b + 2 * c - d);
    }

    private static double extrapolate(int degree, double a, double b, double c, double d) {
        double second = (a - b) - (b - c);
        double third = second - ((b - c) - (c - d));
        return a + (takes(degree, 1) * (a - b) + takes(degree, 2) * second + takes(degree, 3) * third);
    }

    /** 1 if a polynomial of this degree takes in the difference of this order, or else 0. */
    private static int takes(int degree, int order) {
        return (order - 1 - degree) >>> 31;
    }

    private static double real(long floatBits) {
        return Float.intBitsToFloat((int) floatBits);
    }
}
