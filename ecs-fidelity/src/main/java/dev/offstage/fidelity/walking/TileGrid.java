package dev.offstage.fidelity.walking;

import dev.offstage.OffstageException;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Immutable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * A floor of square tiles, each with a cost, from (0, 0). It is an immutable value that threads may share, and equal grids
 * share their remembered paths.
 *
 * <p>A tile of cost 3 takes three times as long to cross as one of cost 1. Walkers go from the centre of a tile to that of
 * one of its eight neighbours, by the quickest way, and never cut the corner of a wall. One that is caught in a new wall
 * can step out of it. The methods throw {@link OffstageException} for a number out of range.
 */
@Immutable
public final class TileGrid {
    /** The cost of a tile that cannot be entered. */
    public static final int WALL = 0;

    /** The highest cost. */
    public static final int MAX_COST = 255;

    /** The most columns, and the most rows. */
    public static final int MAX_SIDE = 1024;

    private final int columns;
    private final double tileSize;

    /** Row by row. */
    private final byte[] costs;

    /** A cache. Threads may race to fill it, with the same value. */
    @Derived
    private transient int hash;

    /** Another cache, of up to three bytes a tile, which the garbage collector may take back. */
    @Derived
    private transient @Nullable SoftReference<GridRegions> regions;

    private TileGrid(int columns, double tileSize, byte[] costs) {
        this.columns = columns;
        this.tileSize = tileSize;
        this.costs = costs;
    }

    /**
     * A grid whose costs come from a function of the column and the row.
     *
     * @param tileSize the side of a tile, in the room's units: from 1e-6 to 100,000
     */
    public static TileGrid of(double tileSize, int columns, int rows, IntBinaryOperator cost) {
        if (columns < 1 || columns > MAX_SIDE || rows < 1 || rows > MAX_SIDE) {
            throw new OffstageException("A grid has 1 to " + MAX_SIDE + " columns and rows, not " + columns + " by "
                    + rows + ". Cut a larger floor into rooms with doors between them.");
        }
        if (!(tileSize >= 1e-6 && tileSize <= 1e5)) {
            throw new OffstageException("A tile's size must be from 1e-6 to 100,000, not " + tileSize + ".");
        }
        byte[] costs = new byte[columns * rows];
        for (int i = 0; i < costs.length; i++) {
            costs[i] = checked(cost.applyAsInt(i % columns, i / columns));
        }
        return new TileGrid(columns, tileSize, costs);
    }

    /** A grid drawn as text, a line for each row from row 0: {@code #} is a wall, {@code .} costs 1, and a digit from 1 to 9 costs that. */
    public static TileGrid parse(double tileSize, String drawing) {
        String[] rows = drawing.replaceFirst("\\R\\z", "").split("\\R", -1);
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length() != rows[0].length() || !rows[row].matches("[#.1-9]*")) {
                throw new OffstageException("Row " + row + " of the grid is \"" + rows[row] + "\". Draw each row with "
                        + rows[0].length() + " tiles, like the first, and each tile as #, . or a digit from 1 to 9.");
            }
        }
        return of(tileSize, rows[0].length(), rows.length, (column, row) -> {
            char tile = rows[row].charAt(column);
            return tile == '#' ? WALL : tile == '.' ? 1 : tile - '0';
        });
    }

    /** The finder for these grids, which is the walkers' default. A finder of your own can pass work on to it. */
    public static PathFinder<TileGrid> finder() {
        return Finder.INSTANCE;
    }

    /** A copy in which one tile has another cost. */
    public TileGrid with(int column, int row, int cost) {
        byte[] changed = costs.clone();
        changed[index(column, row)] = checked(cost);
        return new TileGrid(columns, tileSize, changed);
    }

    /** The number of tiles along x. */
    public int columns() {
        return columns;
    }

    /** The number of tiles along y. */
    public int rows() {
        return costs.length / columns;
    }

    /** The side of a tile. */
    public double tileSize() {
        return tileSize;
    }

    /** A tile's cost, or {@link #WALL}. */
    public int cost(int column, int row) {
        return Byte.toUnsignedInt(costs[index(column, row)]);
    }

    /** The centre of a tile, as a new vector. */
    public Vector2d centre(int column, int row) {
        return centreOf(index(column, row));
    }

    private Vector2d centreOf(int tile) {
        int row = tile / columns;
        return new Vector2d((tile % columns + 0.5) * tileSize, (row + 0.5) * tileSize);
    }

    /** The tile under a point, or -1. The grid's rim belongs to it, with some room for rounding. */
    private int tileAt(Vector2dc point) {
        double x = point.x() / tileSize;
        double y = point.y() / tileSize;
        boolean inside = x > -1e-9 && y > -1e-9 && x < columns + 1e-9 && y < rows() + 1e-9;
        return inside ? Math.min((int) y, rows() - 1) * columns + Math.min((int) x, columns - 1) : -1;
    }

    private GridRegions regions() {
        SoftReference<GridRegions> held = regions;
        GridRegions known = held == null ? null : held.get();
        if (known == null) {
            known = new GridRegions(costs, columns);
            regions = new SoftReference<>(known);
        }
        return known;
    }

    /** The column or row, of so many, that is nearest to a coordinate. */
    private int nearest(double at, int count) {
        return (int) Math.max(0, Math.min(count - 1, at / tileSize));
    }

    private int index(int column, int row) {
        if (column < 0 || column >= columns || row < 0 || row >= rows()) {
            throw new OffstageException("There is no tile at column " + column + ", row " + row + " of a grid of "
                    + columns + " by " + rows() + ". Count from 0.");
        }
        return row * columns + column;
    }

    private static byte checked(int cost) {
        if (cost < WALL || cost > MAX_COST) {
            throw new OffstageException(
                    "A tile's cost must be from 1 to " + MAX_COST + ", or TileGrid.WALL, not " + cost + ".");
        }
        return (byte) cost;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof TileGrid grid
                        && columns == grid.columns
                        && Double.compare(tileSize, grid.tileSize) == 0
                        && Arrays.equals(costs, grid.costs));
    }

    @Override
    public int hashCode() {
        int known = hash;
        if (known == 0) {
            known = Objects.hash(columns, tileSize, Arrays.hashCode(costs));
            hash = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return "TileGrid[" + columns + " by " + rows() + " tiles of " + tileSize + "]";
    }

    private enum Finder implements PathFinder<TileGrid> {
        INSTANCE;

        @Override
        public Class<TileGrid> layoutType() {
            return TileGrid.class;
        }

        @Override
        public @Nullable List<Vector2d> find(TileGrid grid, Vector2dc from, Vector2dc to) {
            int goal = grid.tileAt(to);
            IntArrayList tiles = mayReach(grid, from, to, 0)
                    ? new GridSearch(grid.costs, grid.columns).run(grid.tileAt(from), goal, 0, tile -> tile == goal)
                    : null;
            return tiles == null ? null : corners(grid, from, tiles, to);
        }

        /** The way ends at the centre of a tile, or at the point itself if its own tile's centre is too far from it. */
        @Override
        public @Nullable List<Vector2d> findWithin(TileGrid grid, Vector2dc from, Vector2dc to, double distance) {
            int goal = grid.tileAt(to);
            int closest = grid.index(grid.nearest(to.x(), grid.columns), grid.nearest(to.y(), grid.rows()));
            IntArrayList tiles = mayReach(grid, from, to, distance)
                    ? new GridSearch(grid.costs, grid.columns)
                            .run(
                                    grid.tileAt(from),
                                    closest,
                                    Math.min(distance / grid.tileSize + 1, 2.0 * MAX_SIDE),
                                    tile -> tile == goal || Lines.isWithin(grid.centreOf(tile), to, distance))
                    : null;
            if (tiles == null) {
                return null;
            }
            Vector2d end = grid.centreOf(tiles.topInt());
            if (!Lines.isWithin(end, to, distance)) {
                end.set(to.x(), to.y());
            }
            List<Vector2d> corners = corners(grid, from, tiles, end);
            corners.add(end);
            return corners;
        }

        @Override
        public boolean mayReach(TileGrid grid, Vector2dc from, Vector2dc to, double distance) {
            int start = grid.tileAt(from);
            int goal = grid.tileAt(to);
            if (start < 0) {
                return false;
            }
            if (goal >= 0 && grid.costs[goal] != WALL) {
                int column = goal % grid.columns;
                if (goal == start || grid.regions().joins(start, goal / grid.columns, column, column)) {
                    return true;
                }
            }
            int lastRow = distance == 0 ? -1 : grid.nearest(to.y() + distance, grid.rows());
            for (int row = grid.nearest(to.y() - distance, grid.rows()); row <= lastRow; row++) {
                double down = (row + 0.5) * grid.tileSize - to.y();
                double reach = distance * (1 + 1e-9) + 1e-6 * grid.tileSize; // for rounding
                double across = Math.sqrt(reach * reach - down * down); // NaN for a row that is out of reach
                double first = Math.max(0, Math.ceil((to.x() - across) / grid.tileSize - 0.5));
                double last = Math.min(grid.columns - 1, Math.floor((to.x() + across) / grid.tileSize - 0.5));
                if (first <= last && grid.regions().joins(start, row, (int) first, (int) last)) {
                    return true;
                }
            }
            return false;
        }

        /** The tiles that the two points lie in hide nothing, so a stall on a solid tile can be seen. */
        @Override
        public boolean isInSight(TileGrid grid, Vector2dc from, Vector2dc to) {
            Vector2dc left = from.x() < to.x() || (from.x() == to.x() && from.y() < to.y()) ? from : to;
            Vector2dc right = Lines.same(left, from) ? to : from;
            double size = grid.tileSize;
            return !Lines.crossesWall(
                    grid.costs, grid.columns, left.x() / size, left.y() / size, right.x() / size, right.y() / size);
        }

        /** A path leaves out the centres of its first and last tiles, so one who sets out anew never turns back. */
        private static List<Vector2d> corners(TileGrid grid, Vector2dc from, IntArrayList tiles, Vector2dc to) {
            List<Vector2d> corners = new ArrayList<>();
            for (int i = 1, last = tiles.size() - 1; i < last; i++) {
                int before = tiles.getInt(i - 1);
                int tile = tiles.getInt(i);
                int after = tiles.getInt(i + 1);
                if (tile - before != after - tile
                        || grid.costs[before] != grid.costs[tile]
                        || grid.costs[after] != grid.costs[tile]
                        || (i == 1 && !Lines.same(from, grid.centreOf(tiles.getInt(0))))
                        || (i == last - 1 && !Lines.same(to, grid.centreOf(after)))) {
                    corners.add(grid.centreOf(tile));
                }
            }
            return corners;
        }

        /** A segment either joins two neighbours, and lies half in each, or crosses tiles of one cost. */
        @Override
        public double cost(TileGrid grid, Vector2dc from, Vector2dc to) {
            return (GridSearch.cost(grid.costs, grid.tileAt(from)) + GridSearch.cost(grid.costs, grid.tileAt(to)))
                    / 2.0;
        }
    }
}
