package dev.offstage.history.internal.log;

import dev.offstage.core.internal.value.Primitive;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Codes each value of a page as its distance from a guess. A cell's series is extrapolated at orders one to four, in its
 * own arithmetic, and the order that has lately been best for it is used; the size of its recent errors sets the Rice
 * parameter. Both sides learn this from values already coded, so none of it is stored. A series too young to have a
 * record of its own borrows its column's.
 */
final class Predictor {
    private static final int GUESSES = 4;

    /** From this many values on, a cell keeps its own score. */
    private static final int MATURE = 4;

    /** A column's scores: one set for each age below maturity, and one for rows that appear. */
    private static final int CONTEXTS = MATURE + 1;

    /** Every guess is tried on one value in this many, and otherwise only the best. */
    private static final int REVIEW = 8;

    /** Per cell: its last four values, newest first; the scores of its guesses, 16 bits each; its age. */
    private static final int STRIDE = 6;

    private static final int SCORES = 4;
    private static final int AGE = 5;

    private final BitCoder coder;
    private final @Nullable Primitive[] types;
    private final long[] cells;
    private final long[] columnScores;
    private final int[] columnTurns;
    private final long[] lastValue;
    private final long[] lastStep;
    private final long[] guesses = new long[GUESSES];

    /** The type is null for a column of ordinals or dictionary indexes. */
    Predictor(BitCoder coder, @Nullable Primitive[] types, int rows) {
        this.coder = coder;
        this.types = types;
        cells = new long[rows * types.length * STRIDE];
        columnScores = new long[types.length * CONTEXTS];
        Arrays.fill(columnScores, 0x0080_0080_0080_0080L);
        columnTurns = new int[columnScores.length];
        lastValue = new long[types.length];
        lastStep = new long[types.length];
    }

    long value(int row, int column) {
        return cells[(row * types.length + column) * STRIDE];
    }

    /** Starts a series afresh. */
    void reset(int row, int column, long value) {
        int cell = (row * types.length + column) * STRIDE;
        cells[cell] = value;
        cells[cell + AGE] = 0;
    }

    /** Codes a column of a row that has just appeared. */
    void codeFirst(int row, int column, long value, long tick) {
        guesses[0] = lastValue[column];
        guesses[1] = 0;
        guesses[2] = tick;
        guesses[3] = column == 0 ? -1 : value(row, column - 1);
        long coded = code(value, columnScores, column * CONTEXTS + MATURE);
        lastValue[column] = coded;
        reset(row, column, coded);
    }

    /** Codes the next value of a series. */
    long codeNext(int row, int column, long value) {
        int cell = (row * types.length + column) * STRIDE;
        long now = cells[cell];
        long age = cells[cell + AGE]++;
        boolean young = age < MATURE;
        long[] scoreboard = young ? columnScores : cells;
        int at = young ? column * CONTEXTS + (int) age : cell + SCORES;
        long turn = young ? columnTurns[at]++ : age - MATURE;
        long coded;
        if (turn % REVIEW == 0 || (young && turn < REVIEW)) {
            for (int i = 0; i < GUESSES; i++) {
                guesses[i] = guess(cell, column, age, i);
            }
            coded = code(value, scoreboard, at);
        } else {
            long scores = scoreboard[at];
            int best = best(scores);
            long guess = guess(cell, column, age, best);
            long error = coder.rice(Bytes.zigzag(value - guess), parameter(scores, best));
            scoreboard[at] = learn(scores, best, error, 2);
            coded = guess + Bytes.unzigzag(error);
        }
        if (young) {
            cells[cell + SCORES] = scoreboard[at];
            lastValue[column] = coded;
            lastStep[column] = coded - now;
        }
        cells[cell + 3] = cells[cell + 2];
        cells[cell + 2] = cells[cell + 1];
        cells[cell + 1] = now;
        cells[cell] = coded;
        return coded;
    }

    /** A series too short for an order guesses from its neighbours in its place, or that it toggles. */
    private long guess(int cell, int column, long age, int guess) {
        if (guess <= age) {
            return extrapolate(cell, column, guess);
        }
        return guess == 1
                ? lastValue[column]
                : guess == 2 ? cells[cell] + lastStep[column] : age >= 1 ? cells[cell + 1] : 0;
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

    /** The polynomial of this degree through the last values, one step on. */
    private long extrapolate(int cell, int column, int degree) {
        long a = cells[cell];
        long b = cells[cell + 1];
        long c = cells[cell + 2];
        long d = cells[cell + 3];
        if (degree == 0) {
            return a;
        } else if (types[column] == Primitive.FLOAT) {
            return Float.floatToIntBits((float) extrapolate(degree, real(a), real(b), real(c), real(d)));
        } else if (types[column] == Primitive.DOUBLE) {
            return Double.doubleToLongBits(extrapolate(
                    degree,
                    Double.longBitsToDouble(a),
                    Double.longBitsToDouble(b),
                    Double.longBitsToDouble(c),
                    Double.longBitsToDouble(d)));
        }
        return degree == 1 ? 2 * a - b : degree == 2 ? 3 * (a - b) + c : 4 * (a + c) - 6 * b - d;
    }

    private static double extrapolate(int degree, double a, double b, double c, double d) {
        return degree == 1 ? a + (a - b) : degree == 2 ? 3 * (a - b) + c : 4 * (a - b) + 2 * (c - b) + (c - d) + c;
    }

    private static double real(long floatBits) {
        return Float.intBitsToFloat((int) floatBits);
    }
}
