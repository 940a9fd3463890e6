package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.history.Counter.Keeping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The budget counts all that history holds, is never passed, and says what takes the room when it is too small. */
class ByteLimitTest {
    public static class Field extends Component {
        String name = "north";
        long[] crops = new long[50_000];
    }

    public static class Noise extends Component {
        long bits;
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Paint(int[] tiles) implements Edit {
        @Override
        public void apply(World world) {}
    }

    record Say(String text) implements Edit {
        @Override
        public void apply(World world) {}
    }

    @ParameterizedTest
    @EnumSource
    void commandsCountByTheirSize(Keeping keeping) {
        Counter counter = new Counter(keeping.history());
        int[] captured = new int[25_000];
        List<Edit> commands =
                List.of(new Paint(new int[25_000]), new Say("x".repeat(100_000)), world -> captured[0] = 0);

        for (Edit command : commands) {
            long before = counter.timeline.bytes();
            counter.game.simulation.input().submit(command);
            counter.game.tick();
            assertThat(counter.timeline.bytes() - before).isBetween(100_000L, 300_000L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRefusalNamesTheFieldThatTakesTheRoom(Keeping keeping) {
        Game game = new Game(Core.builder(), keeping.history().maxBytes(500_000));
        game.add(game.world.create(), Field.class);

        assertThatThrownBy(game::tick).hasMessageContainingAll("Raise maxBytes", "taken by Field.crops");
        assertThat(game.timeline.bytes()).isZero();
    }

    @Test
    void noSeekOrQuestionPassesTheLeastBudgetThatIsAccepted() {
        TightBudget.play(least -> {
            long budget = Math.max(least, 100_000);
            Game game = new Game(
                    Core.builder(),
                    History.builder().runAgain(20).maxBytes(budget).onShortfall(unused -> {}));
            int[] entities =
                    IntStream.range(0, 2000).map(i -> game.world.create()).toArray();
            game.logic = () -> Arrays.stream(entities)
                    .forEach(entity -> game.add(entity, Noise.class).bits =
                            new SplittableRandom(entity + 9999 * game.simulation.tick()).nextLong());
            game.tick(75);
            Timeline timeline = game.timeline;

            for (long tick = timeline.newest() - 1; tick >= timeline.oldest(); tick -= 4) {
                timeline.seek(tick);
                assertThat(timeline.bytes()).isLessThanOrEqualTo(budget);
                timeline.diff(timeline.oldest(), tick);
                assertThat(timeline.bytes()).isLessThanOrEqualTo(budget);
            }
            assertThat(timeline.isInPast()).isTrue();
        });
    }

    @ParameterizedTest
    @EnumSource
    void aLargeCommandFromBeforeTheFirstRecordIsKeptOnlyByName(Keeping keeping) {
        Game game = new Game(Core.builder(), keeping.history());
        game.simulation.input().apply(new Paint(new int[500_000]));
        game.timeline.record();

        game.tick(2);

        assertThat(game.timeline.bytes()).isLessThan(500_000);
        assertThat(game.timeline.past().commands(0, 2)).map(Cause::name).containsExactly("Paint");
    }

    @Test
    void anUndoPointGoesWhenItsOwnEditEvictsThePastThatLeadsToIt() {
        Counter counter =
                new Counter(History.builder().runAgain(50).maxBytes(400_000).onShortfall(unused -> {}));
        counter.game.tick(10);

        counter.timeline.undoable("paint", () -> {
            counter.game.simulation.input().apply(new Paint(new int[40_000]));
            counter.game.simulation.input().apply(counter.pace(2));
        });

        assertThat(counter.timeline.oldest()).isEqualTo(10);
        assertThat(counter.timeline.undo()).isFalse();
        assertThat(counter.count().pace).isEqualTo(2);
    }

    @Test
    void aWorldThatOutgrowsItsBudgetPlaysInTheOneThatIsAdvised() {
        List<Long> tried = new ArrayList<>();
        TightBudget.play(least -> {
            tried.add(least);
            Game game = new Game(
                    Core.builder(),
                    History.builder()
                            .runAgain(5)
                            .maxBytes(Math.max(least, 300_000))
                            .onShortfall(unused -> {}));
            game.tick(10);
            game.add(game.world.create(), Field.class).crops = new long[10_000];
            game.tick(20);
        });

        assertThat(tried).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void aRecordThatIsRefusedForItsSizeLosesNoTickAndHoldsTheBudget(Keeping keeping) {
        Game game = new Game(Core.builder(), keeping.history().maxBytes(300_000));
        int noisy = game.world.create();
        game.logic = () -> game.add(noisy, Noise.class).bits += game.simulation.tick();
        Map<Long, Long> digests = new TreeMap<>();
        Runnable play = () -> {
            for (int i = 0; i < 13; i++) {
                game.tick();
                digests.put(game.simulation.tick(), game.simulation.digest());
            }
        };
        IntSupplier outgrow = () -> {
            int field = game.world.create();
            game.add(field, Field.class);
            for (int i = 0; i < 3; i++) {
                assertThatThrownBy(game::tick).hasMessageContaining("Field.crops");
                assertThat(game.timeline.bytes()).isLessThanOrEqualTo(300_000);
            }
            return field;
        };

        play.run();
        game.world.delete(outgrow.getAsInt());
        play.run();
        int field = outgrow.getAsInt();
        game.timeline.seek(game.timeline.newest());
        assertThat(game.world.getMapper(Field.class).has(field)).isFalse();
        play.run();
        assertThatThrownBy(() -> game.timeline.undoable("sow", () -> game.add(noisy, Field.class)))
                .hasMessageContaining("Field.crops");
        assertThat(game.timeline.bytes()).isLessThanOrEqualTo(300_000);
        play.run();

        assertThat(game.timeline.oldest()).isEqualTo(1);
        digests.forEach((tick, digest) -> {
            game.timeline.seek(tick);
            assertThat(game.simulation.digest()).isEqualTo(digest);
            assertThat(game.timeline.bytes()).isLessThanOrEqualTo(300_000);
        });
    }

    @Test
    void commandsThatFillTheBudgetByThemselvesAreKeptOnlyByName() {
        Counter counter =
                new Counter(History.builder().runAgain(5).maxBytes(160_000).onShortfall(unused -> {}));
        Timeline timeline = counter.timeline;
        counter.game.tick(3);

        for (int i = 0; i < 4; i++) {
            counter.game.simulation.input().submit(new Paint(new int[10_000]));
            counter.game.tick();
            assertThat(timeline.bytes()).isLessThanOrEqualTo(160_000);
        }
        long digest = counter.game.simulation.digest();
        counter.game.tick(3);
        timeline.seek(7);

        assertThat(counter.game.simulation.digest()).isEqualTo(digest);
        assertThat(timeline.past().commands(7, 7)).map(Cause::name).containsExactly("Paint");
    }
}
