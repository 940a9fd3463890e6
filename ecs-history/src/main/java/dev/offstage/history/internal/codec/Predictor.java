package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Primitive;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Codes each value of a page as its distance from a guess. A cell's series is extrapolated at orders one to four, in its
 * own arithmetic, and the order that has lately been best for it is used; the size of its recent errors sets the Rice
 * parameter. Both sides learn this from values already coded, so none of it is stored. A series with too few values
 * to have scores of its own uses its column's.
 */
public final class Predictor {
    private static final int GUESSES = 4;

    /** From this many values on, a cell keeps its own score. */
    private static final int MATURE = 4;

    /** A column's scores: one set for each age below maturity, and one for rows that appear. */
    private static final int CONTEXTS = MATURE + 1;

    /** Every guess is tried on one value in this many, and otherwise only the best. */
    private static final int REVIEW = 8;

    /** A series is its guesses' scores, of 16 bits each, and then guesses 1 to 3 of its next value. Guess 0 is the present one. */
    private static final int STRIDE = 4;

    /** An age counts up to maturity, and then round the turns of a review. */
    private static final int AGE_BITS = 4;

    private static final int AGE_MASK = (1 << AGE_BITS) - 1;

    private static final int BEST_MASK = GUESSES - 1;
    private static final int SERIES_SHIFT = AGE_BITS + 2;

    private static final int FIRST_SERIES = 64;
    private static final long OWN_BYTES = HeapSizes.ofInstance(Predictor.class)
            + 7L * HeapSizes.ARRAY_HEADER
            + HeapSizes.ofArray(GUESSES, Long.BYTES);

    private final BitCoder coder;
    private final @Nullable Primitive[] types;
    private final long[] values;

    /** Per cell: the number of its series, the guess that its last review found best, and its age. Most cells never change, and have none, which is number 0. */
    private final int[] handles;

    private long[] series = new long[FIRST_SERIES * STRIDE];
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
        return bytes(types.length, values.length, series.length);
    }

    /** Returns the heap bytes of a predictor in which every cell has a series. */
    public static long mostBytes(int columns, int rows) {
        long cells = (long) columns * rows;
        return bytes(columns, cells, Math.max(FIRST_SERIES, cells + 1) * STRIDE);
    }

    private static long bytes(int columns, long cells, long seriesLength) {
        return OWN_BYTES
                + HeapSizes.ofArray(seriesLength, Long.BYTES)
                + (Long.BYTES + Integer.BYTES) * (cells + (long) columns * CONTEXTS)
                + (2L * Long.BYTES + HeapSizes.REFERENCE) * columns;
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
        int at = (handle >>> SERIES_SHIFT) * STRIDE;
        long now = values[cell];
        long coded;
        if (age > MATURE) {
            int best = handle >>> AGE_BITS & BEST_MASK;
            coded = codeAgainst(value, guess(now, at, best), best, series, at);
        } else if (age == MATURE) {
            guesses[0] = now;
            for (int i = 1; i < GUESSES; i++) {
                guesses[i] = series[at + i];
            }
            coded = code(value, series, at);
            handle = (handle & ~(BEST_MASK << AGE_BITS)) | best(series[at]) << AGE_BITS;
        } else {
            coded = codeYoung(value, now, at, column, age);
        }
        handles[cell] = age == MATURE + REVIEW - 1 ? handle + 1 - REVIEW : handle + 1;
        values[cell] = coded;
        extrapolate(types[column], at, now, coded);
        if (age < 2) {
            series[at + 3] = now; // too young for a cubic, so it guesses that the value toggles
        }
        return coded;
    }

    private int newSeries() {
        if (seriesCount * STRIDE == series.length) {
            series = Arrays.copyOf(series, Math.min(4 * series.length, (values.length + 1) * STRIDE));
        }
        return seriesCount++ << SERIES_SHIFT;
    }

    private long codeYoung(long value, long now, int at, int column, int age) {
        int context = column * CONTEXTS + age;
        int turn = columnTurns[context]++;
        long coded;
        if (turn % REVIEW == 0 || turn < REVIEW) {
            for (int i = 0; i < GUESSES; i++) {
                guesses[i] = guessYoung(now, at, column, age, i);
            }
            coded = code(value, columnScores, context);
        } else {
            int best = best(columnScores[context]);
            coded = codeAgainst(value, guessYoung(now, at, column, age, best), best, columnScores, context);
        }
        series[at] = columnScores[context];
        lastValue[column] = coded;
        lastStep[column] = coded - now;
        return coded;
    }

    /** In place of an order for which a series is too short, it guesses from the column's last cell, or that the value toggles. */
    private long guessYoung(long now, int at, int column, int age, int guess) {
        if (guess <= age) {
            return guess(now, at, guess);
        }
        return guess == 1 ? lastValue[column] : guess == 2 ? now + lastStep[column] : age >= 1 ? series[at + 3] : 0;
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

    /** Neighbouring cells differ in their best guess, so a branch on it would often be mispredicted. */
    private long guess(long now, int at, int number) {
        long stored = series[at + number];
        return stored ^ ((stored ^ now) & (number - 1) >> 31);
    }

    /**
     * Updates a series' guesses for a new value. Guess k is the polynomial of degree k through the last values, one step on.
     * That is the new guess k - 1, plus the amount by which the old guess k - 1 has just missed.
     */
    private void extrapolate(@Nullable Primitive type, int at, long before, long now) {
        long[] own = series;
        if (type == Primitive.FLOAT) {
            float value = Float.intBitsToFloat((int) now);
            float first = value + (value - Float.intBitsToFloat((int) before));
            float second = first + (value - Float.intBitsToFloat((int) own[at + 1]));
            own[at + 3] = Float.floatToIntBits(second + (value - Float.intBitsToFloat((int) own[at + 2])));
            own[at + 2] = Float.floatToIntBits(second);
            own[at + 1] = Float.floatToIntBits(first);
        } else if (type == Primitive.DOUBLE) {
            double value = Double.longBitsToDouble(now);
            double first = value + (value - Double.longBitsToDouble(before));
            double second = first + (value - Double.longBitsToDouble(own[at + 1]));
            own[at + 3] = Double.doubleToLongBits(second + (value - Double.longBitsToDouble(own[at + 2])));
            own[at + 2] = Double.doubleToLongBits(second);
            own[at + 1] = Double.doubleToLongBits(first);
        } else {
            long first = now + (now - before);
            long second = first + (now - own[at + 1]);
            own[at + 3] = second + (now - own[at + 2]);
            own[at + 2] = second;
            own[at + 1] = first;
        }
    }
}
