package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.core.Core;
import dev.offstage.core.ValueMarks;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Under {@code runAgain()}, keyframes, the search for edits and the dense window each read the marks inside a value. */
class ValueCursorsTest {
    private final int[][] grid = new int[20][300];
    private Game game;
    private ValueMarks marks;

    private void start(Core.Builder core) {
        game = new Game(core, History.builder().runAgain(8));
        game.simulation.state().track("grid", grid).marked("grid");
        marks = game.simulation.marks("grid");
        game.tick();
    }

    private void write(int y, int x, int value) {
        grid[y][x] = value;
        marks.mark(grid[y], x);
    }

    @Test
    void anEditWithoutItsMarkIsNotFoundAndARunNamesIt() {
        start(Core.builder());
        game.tick();
        write(3, 5, 1);
        grid[7][299] = 9;
        game.tick(2);

        assertThatThrownBy(() -> game.timeline.seek(1))
                .hasMessageContaining("grid.value[7][299] was 9")
                .hasMessageNotContaining("[3][5]");
    }

    @Test
    void aKeyframeRefusesAWriteWithoutItsMarkIfAskedToCheck() {
        start(Core.builder().checkMarks(true));
        game.tick(10);
        grid[7][299] = 9;

        assertThatThrownBy(() -> game.tick(10))
                .hasMessageStartingWith("grid has a int[] that changed without a change mark");
    }

    @Test
    void anEditKeepsAWriteThatAnExceptionKeptFromItsMark() {
        start(Core.builder());
        game.logic = () -> {
            grid[3][5] = 1;
            throw new IllegalStateException();
        };
        assertThatThrownBy(game::tick).isInstanceOf(IllegalStateException.class);
        game.logic = () -> {};
        game.tick(2);
        write(4, 0, 2);
        game.tick(2);
        long newest = game.timeline.newest();

        game.timeline.seek(1);
        game.timeline.seek(newest);

        assertThat(new int[] {grid[3][5], grid[4][0]}).containsExactly(1, 2);
    }

    @Test
    void ticksEditsSeeksAndStepsInAnyOrderReachWhatWasRecorded() {
        start(Core.builder());
        game.logic = () -> {
            int tick = (int) game.simulation.tick();
            write(tick % 20, tick * 7 % 300, grid[(tick + 19) % 20][0] + tick);
        };
        Random random = new Random(1);
        Map<Long, String> recorded = new HashMap<>(Map.of(1L, Arrays.deepToString(grid)));
        for (int i = 0; i < 250; i++) {
            int choice = random.nextInt(10);
            if (choice < 6) {
                if (choice < 2) {
                    write(random.nextInt(20), 0, i);
                } else if (choice == 2) {
                    int y = random.nextInt(20);
                    grid[y] = grid[y].clone();
                    marks.mark(grid);
                }
                game.tick();
                recorded.put(game.timeline.tick(), Arrays.deepToString(grid));
                continue;
            } else if (choice < 9) {
                game.timeline.step(choice == 6 ? 1 : -1);
            } else {
                game.timeline.seek(Math.max(1, game.timeline.newest() - random.nextInt(6)));
            }
            assertThat(Arrays.deepToString(grid)).isEqualTo(recorded.get(game.timeline.tick()));
        }
    }
}
