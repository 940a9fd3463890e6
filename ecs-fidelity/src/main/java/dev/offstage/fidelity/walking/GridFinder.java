package dev.offstage.fidelity.walking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** The path finder for a {@link TileGrid}: turns the tiles of a search into corners. */
enum GridFinder implements PathFinder<TileGrid> {
    INSTANCE;

    @Override
    public Class<TileGrid> layoutType() {
        return TileGrid.class;
    }

    /** A path leaves out the centres of its first and last tiles, so one who sets out anew never turns back. */
    @Override
    public @Nullable List<Vector2d> find(TileGrid grid, Vector2dc from, Vector2dc to) {
        int start = grid.tileAt(from);
        int goal = grid.tileAt(to);
        IntArrayList tiles = start < 0 || goal < 0 ? null : new GridSearch(grid.costs, grid.columns()).run(start, goal);
        if (tiles == null) {
            return null;
        }
        List<Vector2d> corners = new ArrayList<>();
        for (int i = 1, last = tiles.size() - 1; i < last; i++) {
            int before = tiles.getInt(i - 1);
            int tile = tiles.getInt(i);
            int after = tiles.getInt(i + 1);
            if (tile - before != after - tile
                    || grid.costs[before] != grid.costs[tile]
                    || grid.costs[after] != grid.costs[tile]
                    || (i == 1 && !same(from, grid.centreOf(start)))
                    || (i == last - 1 && !same(to, grid.centreOf(goal)))) {
                corners.add(grid.centreOf(tile));
            }
        }
        return corners;
    }

    /** A stretch either joins two neighbours, and lies half in each, or crosses tiles of one cost. */
    @Override
    public double cost(TileGrid grid, Vector2dc from, Vector2dc to) {
        return (GridSearch.cost(grid.costs, grid.tileAt(from)) + GridSearch.cost(grid.costs, grid.tileAt(to))) / 2.0;
    }

    private static boolean same(Vector2dc a, Vector2dc b) {
        return a.x() == b.x() && a.y() == b.y();
    }
}
