package dev.offstage.fidelity.walking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One A* search on a grid, in whole numbers, so that ties are exact. Of equal ways it follows the one that is nearest the
 * goal, which on open ground has a single corner. It touches only the rows that it reaches.
 */
final class GridSearch {
    // Their ratio is the square root of 2, to nine digits.
    private static final long STRAIGHT = 33_461;
    private static final long DIAGONAL = 47_321;
    /** Steps in eight directions are at most this much longer than the straight line. */
    private static final double DETOUR = 1.083;

    private static final int[] DX = {1, 0, -1, 0, 1, -1, -1, 1};
    private static final int[] DY = {0, 1, 0, -1, 1, 1, -1, -1};

    /** A tile to go on from, with the least that a way through it can cost, and that part of it which is still ahead. */
    private record Open(long total, long ahead, int tile) implements Comparable<Open> {
        @Override
        public int compareTo(Open other) {
            return total != other.total
                    ? Long.compare(total, other.total)
                    : ahead != other.ahead ? Long.compare(ahead, other.ahead) : Integer.compare(tile, other.tile);
        }
    }

    private final byte[] costs;
    private final int columns;
    private final PriorityQueue<Open> open = new PriorityQueue<>();

    /** For each tile that has been reached, 8 times one more than its least cost, plus the direction of the last step. */
    private final long[] @Nullable [] reached;

    GridSearch(byte[] costs, int columns) {
        this.costs = costs;
        this.columns = columns;
        reached = new long[costs.length / columns][];
    }

    /** What it costs to cross a tile. A wall is only ever left, which costs 1. */
    static int cost(byte[] costs, int tile) {
        return Math.max(1, Byte.toUnsignedInt(costs[tile]));
    }

    /**
     * Returns the tiles of the cheapest way to any that {@code isGoal} accepts, with both ends, or null.
     *
     * @param radius no such tile is more than this many tiles from {@code goal}
     */
    @Nullable
    IntArrayList run(int start, int goal, double radius, IntPredicate isGoal) {
        int goalX = goal % columns;
        int goalY = goal / columns;
        long slack = (long) Math.ceil(2 * STRAIGHT * DETOUR * radius);
        row(start / columns)[start % columns] = 8;
        open.add(new Open(0, 0, start));
        for (Open next = open.poll(); next != null; next = open.poll()) {
            if (costs[next.tile] != 0 && isGoal.test(next.tile)) {
                return trace(start, next.tile);
            }
            int x = next.tile % columns;
            int y = next.tile / columns;
            long behind = next.total - next.ahead;
            if (row(y)[x] / 8 == behind + 1) {
                expand(x, y, behind, goalX, goalY, slack);
            }
        }
        return null;
    }

    private void expand(int fromX, int fromY, long behind, int goalX, int goalY, long slack) {
        int here = cost(costs, fromY * columns + fromX);
        for (int direction = 0; direction < DX.length; direction++) {
            int x = fromX + DX[direction];
            int y = fromY + DY[direction];
            boolean diagonal = direction >= 4;
            if (!isFree(x, y) || (diagonal && !(isFree(x, fromY) && isFree(fromX, y)))) {
                continue;
            }
            long cost = behind + (diagonal ? DIAGONAL : STRAIGHT) * (here + cost(costs, y * columns + x));
            long[] row = row(y);
            if (row[x] == 0 || cost + 1 < row[x] / 8) {
                row[x] = 8 * (cost + 1) + direction;
                int across = Math.abs(x - goalX);
                int down = Math.abs(y - goalY);
                long ahead = Math.max(
                        0, 2 * (STRAIGHT * Math.abs(across - down) + DIAGONAL * Math.min(across, down)) - slack);
                open.add(new Open(cost + ahead, ahead, y * columns + x));
            }
        }
    }

    private IntArrayList trace(int start, int goal) {
        IntArrayList tiles = IntArrayList.of(goal);
        for (int tile = goal; tile != start; tiles.add(tile)) {
            int direction = (int) (row(tile / columns)[tile % columns] % 8);
            tile -= DY[direction] * columns + DX[direction];
        }
        IntArrays.reverse(tiles.elements(), 0, tiles.size());
        return tiles;
    }

    private boolean isFree(int x, int y) {
        return x >= 0 && x < columns && y >= 0 && y < reached.length && costs[y * columns + x] != 0;
    }

    private long[] row(int y) {
        long[] row = reached[y];
        if (row == null) {
            row = new long[columns];
            reached[y] = row;
        }
        return row;
    }
}
