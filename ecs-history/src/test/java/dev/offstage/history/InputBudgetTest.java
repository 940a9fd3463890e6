package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.history.Counter.Count;
import dev.offstage.history.Counter.Keeping;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The budget holds although the input of a single tick is more than it has room for. */
class InputBudgetTest {
    private static final long BUDGET = 400_000;

    public static class Soil extends Component {
        long[] depths = new long[1500];
    }

    record Add(int entity) implements Edit {
        @Override
        public void apply(World world) {
            world.getMapper(Count.class).get(entity).value++;
        }
    }

    /** Ways to bring in too much before the next record. */
    enum Flood {
        SUBMITTED_COMMANDS(
                counter -> times(5000, () -> counter.game.simulation.input().submit(new Add(counter.entity)))),
        APPLIED_COMMANDS(
                counter -> times(2500, () -> counter.game.simulation.input().apply(new Add(counter.entity)))),
        DIRECT_EDITS(counter -> times(40, () -> {
            dig(counter);
            counter.game.simulation.input().apply(new Add(counter.entity));
        })),
        RECORDED_EDITS(counter -> times(40, () -> {
            dig(counter);
            counter.timeline.record();
            assertThat(counter.timeline.bytes()).isLessThanOrEqualTo(BUDGET);
        })),
        EDITS_THAT_SHARE_AN_OBJECT(
                counter -> share(counter, () -> counter.game.simulation.input().apply(new Add(counter.entity)))),
        RECORDED_EDITS_THAT_SHARE_AN_OBJECT(counter -> share(counter, counter.timeline::record)),
        EDITS_THAT_SHARE_AN_OBJECT_AND_LOOK_AHEAD(counter -> share(counter, () -> counter.timeline.lookAhead(() -> 0)));

        @SuppressWarnings("ImmutableEnumChecker")
        final Consumer<Counter> pour;

        Flood(Consumer<Counter> pour) {
            this.pour = pour;
        }
    }

    private static void times(int count, Runnable action) {
        IntStream.range(0, count).forEach(unused -> action.run());
    }

    private static void dig(Counter counter) {
        counter.game.add(counter.entity, Soil.class).depths =
                new SplittableRandom(counter.count().value++).longs(1500).toArray();
    }

    /** History that resimulates needs a keyframe after each such edit. */
    private static void share(Counter counter, Runnable afterEach) {
        Soil other = counter.game.add(counter.game.world.create(), Soil.class);
        times(40, () -> {
            dig(counter);
            afterEach.run();
            other.depths = counter.game.get(counter.entity, Soil.class).depths;
            afterEach.run();
            assertThat(counter.timeline.bytes()).isLessThanOrEqualTo(BUDGET);
        });
    }

    private static Counter counter(Keeping keeping) {
        return new Counter(keeping.history().maxBytes(BUDGET).onShortfall(unused -> {}));
    }

    static Stream<Arguments> floods() {
        return Stream.of(Keeping.values())
                .flatMap(keeping -> Stream.of(Flood.values()).map(flood -> Arguments.of(keeping, flood)));
    }

    @ParameterizedTest
    @MethodSource("floods")
    void theBudgetHoldsAndPlayGoesOnExactly(Keeping keeping, Flood flood) {
        Counter counter = counter(keeping);
        counter.game.tick(3);
        flood.pour.accept(counter);
        assertThat(counter.timeline.bytes()).as("before the record").isLessThanOrEqualTo(BUDGET);
        counter.timeline.record();
        assertThat(counter.timeline.bytes()).isLessThanOrEqualTo(BUDGET);

        Map<Long, Long> digests = new TreeMap<>();
        times(5, () -> {
            counter.game.tick();
            assertThat(counter.timeline.bytes()).isLessThanOrEqualTo(BUDGET);
            digests.put(counter.timeline.tick(), counter.game.simulation.digest());
        });
        assertThat(counter.timeline.oldest()).isLessThanOrEqualTo(5);
        for (long tick = 5; tick <= 8; tick++) {
            counter.timeline.seek(tick);
            assertThat(counter.game.simulation.digest()).isEqualTo(digests.get(tick));
        }
    }

    @ParameterizedTest
    @EnumSource
    void commandsThatAreLetGoAreCounted(Keeping keeping) {
        Counter counter = counter(keeping);
        Flood.SUBMITTED_COMMANDS.pour.accept(counter);
        counter.game.tick();

        assertThat(counter.timeline.past().commands(1, 1)).map(Cause::name).containsExactly("5000 commands");
    }

    @ParameterizedTest
    @EnumSource
    void aReplayIsWholeEvenIfHistoryLetsGoBeforeTheTickHasEnded(Keeping keeping, @TempDir Path folder) {
        Saves saves = Saves.builder("counter").build();
        Path file = folder.resolve("flood.replay");
        Counter counter = counter(keeping);
        counter.game.simulation.afterTick(counter.timeline::record);
        try (ReplayRecorder unused =
                ReplayRecorder.of(saves, counter.game.world).start(file)) {
            counter.game.world.process();
            Flood.SUBMITTED_COMMANDS.pour.accept(counter);
            counter.game.world.process();
            assertThat(counter.timeline.bytes()).isLessThanOrEqualTo(BUDGET);
            counter.game.world.process();
        }

        Counter watcher = new Counter(History.builder());
        Replay replay = Replay.read(saves, file);
        replay.load(watcher.game.world);
        assertThat(replay.playTo(3)).isTrue();
        assertThat(watcher.count().value).isEqualTo(5003);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "EDITS_THAT_SHARE.*")
    void editsBetweenRecordsMakeRoomInABudgetThatIsFull(Flood flood) {
        Counter counter = counter(Keeping.RUNNING_AGAIN);
        counter.timeline.keepRecentTicksDense();
        Runnable count = counter.game.logic;
        counter.game.logic = () -> {
            count.run();
            dig(counter);
        };
        counter.game.add(counter.game.world.create(), Soil.class);
        counter.game.tick(400);

        flood.pour.accept(counter);

        long digest = counter.game.simulation.digest();
        counter.timeline.record();
        counter.game.tick(2);
        counter.timeline.seek(400);
        assertThat(counter.game.simulation.digest()).isEqualTo(digest);
    }
}
