package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.walking.PathFinder;
import dev.offstage.fidelity.walking.TileGrid;
import java.awt.geom.Line2D;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** The grid's quick answers against plain ones, on small random floors. */
class GridTest {
    private static final int SIDE = 7;
    private static final PathFinder<TileGrid> FINDER = TileGrid.finder();

    private static TileGrid floor(Random random) {
        return TileGrid.of(
                1, SIDE, SIDE, (column, row) -> random.nextInt(3) == 0 ? TileGrid.WALL : 1 + random.nextInt(2));
    }

    private static Vector2d centre(int tile) {
        int row = tile / SIDE;
        return at(tile % SIDE + 0.5, row + 0.5);
    }

    private static void flood(TileGrid floor, int column, int row, boolean first, Set<Integer> reached) {
        boolean inside = column >= 0 && column < SIDE && row >= 0 && row < SIDE;
        if (inside && (floor.cost(column, row) == TileGrid.WALL ? first : reached.add(row * SIDE + column))) {
            flood(floor, column - 1, row, false, reached);
            flood(floor, column + 1, row, false, reached);
            flood(floor, column, row - 1, false, reached);
            flood(floor, column, row + 1, false, reached);
        }
    }

    private static double effort(TileGrid floor, Vector2dc from, List<? extends Vector2dc> corners, Vector2dc to) {
        double effort = 0;
        Vector2dc last = from;
        for (int i = 0; i <= corners.size(); i++) {
            Vector2dc next = i < corners.size() ? corners.get(i) : to;
            effort += FINDER.cost(floor, last, next) * last.distance(next);
            last = next;
        }
        return effort;
    }

    @Property(seed = "71", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void exactlyTheTilesThatAFloodReachesCanBeReached(@ForAll long seed) {
        Random random = new Random(seed);
        TileGrid floor = floor(random);
        int start = random.nextInt(SIDE * SIDE);
        Set<Integer> reached = new HashSet<>();
        flood(floor, start % SIDE, start / SIDE, true, reached);

        assertThat(IntStream.range(0, SIDE * SIDE)
                        .filter(tile -> FINDER.mayReach(floor, centre(start), centre(tile), 0)))
                .containsExactlyInAnyOrderElementsOf(reached);
    }

    @Property(seed = "72", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void aWayToWithinADistanceIsTheQuickestToAnyTileThere(@ForAll long seed) {
        Random random = new Random(seed);
        TileGrid floor = floor(random);
        Vector2d from = centre(random.nextInt(SIDE * SIDE));
        Vector2d to = at(random.nextInt(2 * SIDE + 8) / 2.0 - 2, random.nextInt(2 * SIDE + 8) / 2.0 - 2);
        double distance = 1 + random.nextInt(6) / 2.0;
        double least = IntStream.range(0, SIDE * SIDE)
                .mapToObj(GridTest::centre)
                .filter(end -> end.distance(to) <= distance && FINDER.find(floor, from, end) != null)
                .mapToDouble(end -> effort(floor, from, FINDER.find(floor, from, end), end))
                .min()
                .orElse(-1);

        List<? extends Vector2dc> way = FINDER.findWithin(floor, from, to, distance);

        assertThat(way == null ? -1 : effort(floor, from, way, way.get(way.size() - 1)))
                .isBetween(least - 1e-6, least + 1e-6);
    }

    @Property(seed = "73", tries = 1000, edgeCases = EdgeCasesMode.NONE)
    void aWallHidesWhatLiesBehindItOrItsCorner(@ForAll long seed) {
        Random random = new Random(seed);
        TileGrid floor = floor(random);
        int one = random.nextInt(SIDE * SIDE);
        int other = random.nextInt(SIDE * SIDE);
        Line2D line = new Line2D.Double(centre(one).x, centre(one).y, centre(other).x, centre(other).y);
        boolean hidden = IntStream.range(0, SIDE * SIDE)
                .filter(tile -> tile != one && tile != other && floor.cost(tile % SIDE, tile / SIDE) == TileGrid.WALL)
                .anyMatch(tile -> line.intersects(centre(tile).x - 0.5001, centre(tile).y - 0.5001, 1.0002, 1.0002));

        assertThat(FINDER.isInSight(floor, centre(one), centre(other))).isEqualTo(!hidden);
    }
}
