package dev.offstage.fidelity.ballistics;

/**
 * Finds the obstacles whose bounds may meet a box. Each axis is cut into bands, and each band has two bit sets: the
 * obstacles that begin by it, and those that end no earlier. Four look-ups then answer for a box of any size, 64
 * obstacles at a time, in the layout's order.
 */
final class BroadPhase {
    private static final int BANDS = 32;
    private static final int ROWS = 2 * BANDS;
    private static final int WORD = 4 * BANDS;

    /** How many sets of 64 obstacles there are. */
    final int words;

    /** Fields come last among the obstacles, from this index. */
    final int firstField;

    private final double columnsPerUnit;
    private final double rowsPerUnit;
    private final long[] bands;

    BroadPhase(double width, double height, Obstacle[] obstacles) {
        words = (obstacles.length + 63) / 64;
        columnsPerUnit = BANDS / width;
        rowsPerUnit = BANDS / height;
        bands = new long[words * WORD];
        int solid = 0;
        for (int i = 0; i < obstacles.length; i++) {
            solid += obstacles[i].kind() == Obstacle.Kind.FIELD ? 0 : 1;
            enter(i, obstacles[i].shape(), 0, columnsPerUnit);
            enter(i, obstacles[i].shape(), 1, rowsPerUnit);
        }
        firstField = solid;
    }

    /** A bit for each of the obstacles from {@code 64 * word} on that may meet the box. */
    long near(int word, double left, double top, double right, double bottom) {
        int at = word * WORD;
        return bands[at + 2 * band(right, columnsPerUnit)]
                & bands[at + 2 * band(left, columnsPerUnit) + 1]
                & bands[at + ROWS + 2 * band(bottom, rowsPerUnit)]
                & bands[at + ROWS + 2 * band(top, rowsPerUnit) + 1];
    }

    private void enter(int index, Shape shape, int axis, double bandsPerUnit) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = axis; i < shape.points.length; i += 2) {
            low = Math.min(low, shape.points[i] - shape.rounding);
            high = Math.max(high, shape.points[i] + shape.rounding);
        }
        int at = index / 64 * WORD + axis * ROWS;
        for (int band = band(low, bandsPerUnit); band < BANDS; band++) {
            bands[at + 2 * band] |= 1L << index;
        }
        for (int band = band(high, bandsPerUnit); band >= 0; band--) {
            bands[at + 2 * band + 1] |= 1L << index;
        }
    }

    private static int band(double coordinate, double bandsPerUnit) {
        return Math.max(0, Math.min(BANDS - 1, (int) (coordinate * bandsPerUnit)));
    }
}
