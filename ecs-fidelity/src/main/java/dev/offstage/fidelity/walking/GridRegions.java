package dev.offstage.fidelity.walking;

import it.unimi.dsi.fastutil.chars.CharArrayList;
import java.util.Arrays;

/**
 * Which free tiles of a grid are joined, as a label for each run of free tiles in a row. No corner may be cut, so two tiles
 * are joined only if straight steps join them. Immutable.
 */
final class GridRegions {
    private final int columns;
    /** For each row the index of its first run, and last the number of runs. */
    private final int[] rows;
    // For each run: its first column, the column after its last, and its region.
    private final char[] starts;
    private final char[] ends;
    private final int[] labels;

    GridRegions(byte[] costs, int columns) {
        this.columns = columns;
        rows = new int[costs.length / columns + 1];
        CharArrayList runStarts = new CharArrayList();
        CharArrayList runEnds = new CharArrayList();
        for (int row = 0; row + 1 < rows.length; row++) {
            for (int column = 0, at = row * columns; column < columns; column++) {
                if (costs[at + column] != 0) {
                    runStarts.add((char) column);
                    while (column < columns && costs[at + column] != 0) {
                        column++;
                    }
                    runEnds.add((char) column);
                }
            }
            rows[row + 1] = runStarts.size();
        }
        starts = runStarts.toCharArray();
        ends = runEnds.toCharArray();
        labels = new int[starts.length];
        Arrays.setAll(labels, run -> run);
        for (int row = 1; row + 1 < rows.length; row++) {
            joinWithRowAbove(row);
        }
        Arrays.setAll(labels, this::root);
    }

    /** Whether a walker on a tile can get to any of a row's tiles from one column to another. It can step out of a wall. */
    boolean joins(int tile, int row, int firstColumn, int lastColumn) {
        int x = tile % columns;
        int y = tile / columns;
        int own = labelAt(x, y);
        for (int run = runFrom(row, firstColumn); run < rows[row + 1] && starts[run] <= lastColumn; run++) {
            int label = labels[run];
            if (own >= 0
                    ? label == own
                    : label == labelAt(x - 1, y)
                            || label == labelAt(x + 1, y)
                            || label == labelAt(x, y - 1)
                            || label == labelAt(x, y + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Returns -1 for a wall, or a tile outside the grid. */
    private int labelAt(int x, int y) {
        if (y < 0 || y + 1 >= rows.length) {
            return -1;
        }
        int run = runFrom(y, Math.max(0, x));
        return run < rows[y + 1] && starts[run] <= x ? labels[run] : -1;
    }

    /** Returns the first of a row's runs that has this column or lies beyond it. */
    private int runFrom(int row, int column) {
        int found = Arrays.binarySearch(ends, rows[row], rows[row + 1], (char) column);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private void joinWithRowAbove(int row) {
        for (int above = rows[row - 1], run = rows[row]; above < rows[row] && run < rows[row + 1]; ) {
            if (starts[above] < ends[run] && starts[run] < ends[above]) {
                labels[root(run)] = root(above);
            }
            if (ends[above] < ends[run]) {
                above++;
            } else {
                run++;
            }
        }
    }

    private int root(int run) {
        int at = run;
        while (labels[at] != at) {
            labels[at] = labels[labels[at]];
            at = labels[at];
        }
        return at;
    }
}
