package dev.offstage.core.internal.image;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Core;
import dev.offstage.core.internal.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Large arrays of references are compared and written without a walk through each cell. */
public class GridProperties {
    /** Equal only to itself, so that a dump also says which object is where. */
    static final class Tile {
        int cost;
        Tile under;
    }

    static final class Level {
        final Object[][] cells;
        final int[][] numbers = new int[3][40];
        final List<Object> list = new ArrayList<>(Collections.nCopies(30, "empty"));

        Level(int rows, int columns) {
            cells = new Object[rows][columns];
        }

        List<Object> dump() {
            List<Object> all = new ArrayList<>();
            for (Object[] row : cells) {
                all.add(row);
                for (Object cell : row) {
                    all.add(cell instanceof Tile tile ? Arrays.asList(tile, tile.cost, tile.under) : cell);
                }
            }
            all.add(Arrays.deepToString(numbers));
            all.addAll(list);
            return all;
        }
    }

    private static StateEngine engineOf(Level level) {
        Core core = Core.builder().state(state -> state.track("level", level)).build();
        return new World(core.addTo(new WorldConfiguration()))
                .getSystem(Kernel.class)
                .engine();
    }

    @Property(tries = 300, seed = "44")
    void everyCellComesBackWithItsVeryObject(@ForAll long seed) {
        Random random = new Random(seed);
        Level level = new Level(3, random.nextInt(10) == 0 ? 1100 : 20 + random.nextInt(60));
        List<Object> kinds = new ArrayList<>(Arrays.asList(new Tile(), null, "water", new Tile(), new Tile()));
        for (Object[] row : level.cells) {
            int from = random.nextInt(2);
            int count = 1 + random.nextInt(4);
            Arrays.setAll(row, unused -> kinds.get(from + random.nextInt(count)));
        }
        StateEngine engine = engineOf(level);
        List<FrozenImage> images = new ArrayList<>();
        List<List<Object>> dumps = new ArrayList<>();
        for (int round = 0; round < 10; round++) {
            images.add(engine.freeze());
            dumps.add(level.dump());
            for (int i = random.nextInt(4); i > 0; i--) {
                change(level, kinds, random);
            }
            if (random.nextInt(3) == 0) {
                int back = random.nextInt(images.size());
                engine.restore(images.get(back));
                assertThat(level.dump().equals(dumps.get(back))).isTrue();
            }
        }
    }

    private static void change(Level level, List<Object> kinds, Random random) {
        Object[] row = level.cells[random.nextInt(3)];
        Object kind = kinds.get(random.nextInt(kinds.size()));
        switch (random.nextInt(10)) {
            case 0 -> kinds.add(new Tile());
            case 1 -> level.cells[random.nextInt(3)] = random.nextBoolean() ? row : row.clone();
            case 2 -> Arrays.fill(row, kind);
            case 3 -> level.numbers[random.nextInt(3)][random.nextInt(40)]++;
            case 9 -> level.list.set(random.nextInt(30), kind);
            case 4, 5 -> {
                if (kind instanceof Tile tile) {
                    tile.cost++;
                    tile.under = kinds.get(random.nextInt(kinds.size())) instanceof Tile other ? other : null;
                }
            }
            default -> row[random.nextInt(row.length)] = kind;
        }
    }

    @Test
    void aGridOfFewKindsTakesLittleMoreThanItsReferences() {
        Level level = new Level(64, 1024);
        Tile[] kinds = {new Tile(), new Tile(), new Tile()};
        Arrays.stream(level.cells).forEach(row -> Arrays.setAll(row, x -> kinds[x % 3]));
        assertThat(engineOf(level).freeze().bytes()).isLessThan(6L * 64 * 1024);
    }
}
