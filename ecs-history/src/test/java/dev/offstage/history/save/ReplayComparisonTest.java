package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayComparisonTest {
    private static final Saves SAVES = Saves.builder("purse").build();

    public static final class Purse extends Component {
        int gold;
        int keys;
    }

    /** It has no {@code equals}. */
    static final class Pay implements Edit {
        final int gold;

        Pay(int gold) {
            this.gold = gold;
        }

        @Override
        public void apply(World world) {
            purse(world).gold += gold;
        }

        @Override
        public String toString() {
            return "pay " + gold;
        }
    }

    @TempDir
    Path folder;

    private int files;

    private static Purse purse(World world) {
        return world.getMapper(Purse.class)
                .get(world.getSystem(Simulation.class).entity(1));
    }

    private static World world() {
        World world = new World(new WorldConfigurationBuilder().with(new Core()).build());
        world.getMapper(Purse.class).create(world.create());
        return world;
    }

    /** Every game pays on each seventh tick. What else it does comes before each tick, with that tick's number. */
    private Replay record(long first, long last, int checkEvery, BiConsumer<World, Long> more) {
        World world = world();
        Path file = folder.resolve(files++ + ".replay");
        ReplayRecorder recorder = null;
        for (long tick = 1; tick <= last; tick++) {
            if (tick == first + 1) {
                recorder =
                        ReplayRecorder.of(SAVES, world).checkEvery(checkEvery).start(file);
            }
            if (tick % 7 == 0) {
                world.getSystem(Simulation.class).input().submit(new Pay(1));
            }
            more.accept(world, tick);
            world.process();
        }
        recorder.close();
        return Replay.read(SAVES, file);
    }

    private Optional<ReplayDifference> compare(BiConsumer<World, Long> left, BiConsumer<World, Long> right) {
        return record(0, 100, 10, left).compare(record(0, 100, 10, right), world());
    }

    private static BiConsumer<World, Long> before(long when, Edit action) {
        return (world, tick) -> {
            if (tick == when) {
                action.apply(world);
            }
        };
    }

    private static BiConsumer<World, Long> nothing() {
        return before(-1, world -> {});
    }

    private static BiConsumer<World, Long> pays(long tick, int player, int gold) {
        return before(tick, world -> world.getSystem(Simulation.class).input().submit(tick, player, new Pay(gold)));
    }

    @Test
    void theSamePlayDoesNotDifferHoweverItWasRecorded() {
        assertThat(record(0, 100, 10, nothing()).compare(record(33, 100, 3, nothing()), world()))
                .isEmpty();
    }

    @Test
    void aCommandDiffersByItsValuesAndByItsPlayer() {
        assertThat(compare(pays(45, 1, 5), pays(45, 1, 6)))
                .hasValueSatisfying(found -> assertThat(found)
                        .hasToString("The input differs on tick 45: player 1's pay 5 / player 1's pay 6."));
        assertThat(compare(pays(45, 1, 5), pays(45, 2, 5)).orElseThrow().tick()).isEqualTo(45);
        assertThat(compare(pays(46, 1, 5), pays(45, 1, 5)).orElseThrow())
                .hasToString("The input differs on tick 45: no command / player 1's pay 5.");
    }

    @Test
    void anEditBetweenTicksAndADeltaAreInputToo() {
        assertThat(compare(
                                nothing(),
                                before(
                                        46,
                                        world -> world.getSystem(Simulation.class)
                                                .input()
                                                .apply(new Pay(2))))
                        .orElseThrow())
                .hasToString("The input differs on tick 45: no edit / the edit pay 2.");
        assertThat(compare(nothing(), before(46, world -> world.setDelta(0.5f))).orElseThrow())
                .hasToString("The input differs on tick 46: a delta of 0.0 / a delta of 0.5.");
    }

    @Test
    void withTheSameInputItNamesTheFirstDifferingDigestAndItsFields() {
        Edit desyncs = world -> world.getSystem(Simulation.class).on(Phase.ALARMS, () -> purse(world).keys = 3);
        ReplayDifference found = compare(nothing(), before(44, desyncs)).orElseThrow();

        assertThat(found.isInput()).isFalse();
        assertThat(found)
                .hasToString("With the same input, tick 50 differs in Purse.keys. Tick 40 is the last that agrees.");
    }

    @Test
    void replaysThatBeginDifferentlyDifferAtOnce() {
        Replay richer = record(5, 20, 10, before(2, world -> purse(world).keys = 1));
        assertThat(record(5, 20, 10, nothing()).compare(richer, world()).orElseThrow())
                .hasToString("With the same input, tick 5 differs in Purse.keys. They begin differently.");
    }

    @Test
    void aShorterReplayDiffersAtItsEnd() {
        assertThat(record(0, 30, 10, nothing())
                        .compare(record(0, 40, 10, nothing()), world())
                        .orElseThrow())
                .hasToString("The input differs on tick 31: the end of the replay / no command.");
    }

    @Test
    void aSaveIsToldFromAReplay() {
        record(0, 1, 1, nothing());
        SAVES.save(world(), folder.resolve("a.sav"));
        assertThat(Replay.isReplay(folder.resolve("0.replay"))).isTrue();
        assertThat(Replay.isReplay(folder.resolve("a.sav"))).isFalse();
    }
}
