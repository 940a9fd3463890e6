package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.core.Difference;
import dev.offstage.core.ValueMarks;
import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValueMarksTest {
    private final int[][] grid = new int[20][2000];

    private ValueMarks marksIn(Game game) {
        game.simulation.state().track("grid", grid).marked("grid");
        return game.simulation.marks("grid");
    }

    @Test
    void onlyWhatIsMarkedIsLookedAtAndTheDigestTrustsNoMark() {
        Game game = new Game();
        ValueMarks marks = marksIn(game);
        game.tick();
        long digest = game.simulation.digest();
        grid[7][1999] = 9;
        assertThat(game.simulation.digest()).isNotEqualTo(digest);
        grid[3][5] = 1;
        marks.mark(grid[3], 5);
        game.tick();
        assertThat(game.timeline.diff(1, 2))
                .extracting(Difference::field)
                .contains("value[3][5]")
                .doesNotContain("value[7][1999]");

        marks.markAll();
        game.tick();
        game.timeline.seek(2);
        assertThat(List.of(grid[3][5], grid[7][1999])).containsExactly(1, 0);
        game.timeline.step(-1);
        assertThat(game.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void checkingRefusesAWriteWithoutItsMarkUntilItIsMarked() {
        Game game = new Game(Core.builder().checkMarks(true), History.builder());
        ValueMarks marks = marksIn(game);
        game.tick();
        grid[3][1500] = 1;
        marks.mark(grid[3], 5);
        marks.mark(grid);
        assertThatThrownBy(game::tick).hasMessageStartingWith("grid has a int[] that changed without a change mark");

        marks.mark(grid[3], 1500);
        game.timeline.record();
        game.timeline.seek(1);
        assertThat(grid[3][1500]).isZero();
    }

    static List<AwkwardValues.Case<?>> collections() {
        return AwkwardValues.all().stream()
                .filter(it -> it.make().get() instanceof Iterable || it.make().get() instanceof Map)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("collections")
    void oneMarkCoversACollectionOfAnyLibrary(AwkwardValues.Case<?> sample) {
        Game game = new Game(Core.builder().checkMarks(true), History.builder());
        Object collection = sample.make().get();
        game.simulation.state().track("box", new Object[] {collection}).marked("box");
        game.tick();
        sample.changeIt(collection);
        game.simulation.marks("box").mark(collection);
        game.tick();
        game.timeline.step(-1);
        assertThat(sample.look(collection)).isEqualTo(sample.look(sample.make().get()));
    }

    @Test
    void aMarkOnATreeOrOnTheArrayInsideABagCounts() {
        Game game = new Game(Core.builder().checkMarks(true), History.builder());
        IntBag bag = new IntBag();
        bag.add(1);
        Int2IntAVLTreeMap tree = new Int2IntAVLTreeMap();
        IntStream.range(0, 99).forEach(key -> tree.put(key, 0));
        game.simulation.state().track("box", new Object[] {bag, tree}).marked("box");
        ValueMarks marks = game.simulation.marks("box");
        game.tick();
        bag.getData()[0] = 2;
        marks.mark(bag.getData(), 0);
        game.tick();
        tree.put(40, 7);
        marks.mark(tree);
        game.tick();
        game.timeline.seek(1);
        assertThat(List.of(bag.get(0), tree.get(40))).containsExactly(1, 0);
    }

    @Test
    void aWriteThatAnExceptionKeptFromItsMarkIsUndone() {
        Game game = new Game();
        marksIn(game);
        game.tick();
        game.logic = () -> {
            grid[3][5] = 1;
            throw new IllegalStateException();
        };
        assertThatThrownBy(game::tick).isInstanceOf(IllegalStateException.class);
        game.timeline.seek(1);
        assertThat(grid[3][5]).isZero();
    }

    @Test
    void aWrongNameOrIndexIsRefused() {
        Game game = new Game();
        assertThatThrownBy(() -> game.simulation.state().marked("grid"))
                .hasMessageContaining("Call StateModel.track first");
        assertThatThrownBy(() -> game.simulation.marks("grid")).hasMessageContaining("call StateModel.marked");
        ValueMarks marks = marksIn(game);
        assertThatThrownBy(() -> marks.mark(grid[0], 2000)).hasMessageContaining("in an array of 2000");
        assertThatThrownBy(() -> marks.mark(new ArrayList<>(), 0)).hasMessageContaining("Mark it without one");
    }
}
