package dev.offstage.benchmarks.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.StateModel;
import dev.offstage.fidelity.Counters;
import dev.offstage.history.History;
import dev.offstage.kinematic.factory.Counts;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The benchmarks compare like with like, and measure what they say. */
class ScenesTest {
    @ParameterizedTest
    @EnumSource(names = {"BUSY", "SLOW"})
    void theBaselinesProduceWhatKinematicDoes(Factory factory) {
        Game game = Game.builder(factory.plan(12, 0)).build();
        Map<String, Baseline> baselines = Stream.of("countdown", "stepped", "entities", "arrays", "queue", "wheel")
                .collect(Collectors.toMap(
                        name -> name, name -> Ticks.baseline(name).apply(game)));
        for (int ticks : new int[] {factory.warmUpTicks, 1, 1, 37, factory.warmUpTicks}) {
            game.apply(new Command.Run(ticks));
            Map<String, Counts> counts = game.counts();
            assertThat(counts).hasSize(16);
            baselines.forEach((name, baseline) -> {
                baseline.run(ticks);
                counts.forEach((resource, count) -> assertThat(baseline.produced(resource))
                        .as("%s in %s at tick %d", resource, name, game.tick())
                        .isPositive()
                        .isEqualTo(count.produced()));
            });
        }
    }

    @Test
    void theBusyFactoryHasThirtyInTheAirPerRoomAndIdleRoomsAddNone() {
        Game game = Factory.BUSY.warm(20, 0, Detail.AUTO, false);
        assertThat(game.counts().values().stream().mapToLong(Counts::flying).sum())
                .isBetween(20L * 27, 20L * 35);
        assertThat(Factory.BUSY.warm(20, 30, Detail.AUTO, false).counts()).containsAllEntriesOf(game.counts());
    }

    @Test
    void withSpreadNoShotHitsTheMemo() {
        Game game = Factory.SPREAD.warm(4, 0, Detail.AUTO, false);
        game.apply(new Command.Run(600));
        Counters counters = game.flights().counters();
        assertThat(counters.hits()).isZero();
        assertThat(counters.misses()).isGreaterThan(500);
    }

    @Test
    void theDoorTogglesEveryThirtyTicks() {
        Game game = Factory.DOORS.warm(2, 0, Detail.AUTO, false);
        int room = game.room("room2");
        int toggles = 0;
        for (int tick = 0; tick < 300; tick++) {
            long before = game.rooms().layoutIndex(room);
            game.step();
            toggles += game.rooms().layoutIndex(room) == before ? 0 : 1;
        }
        assertThat(toggles).isEqualTo(10);
    }

    @Test
    void theCrowdsHistoryIsLosslessWithAndWithoutMarks() {
        for (boolean marked : new boolean[] {false, true}) {
            Crowd crowd = new Crowd(2000, 500, marked, 16 << 20).run(100);
            KryoSnapshots kryo = new KryoSnapshots(crowd);
            byte[] then = kryo.write();
            crowd.run(1500).timeline.seek(101);
            assertThat(kryo.write()).isEqualTo(then);
        }
    }

    @Test
    void theVillagePlaysAlikeWithEveryKindOfHistoryAndRewinds() {
        Village.Game plain = Village.of(20, null, state -> {});
        plain.run(300);
        long halfWay = plain.digest();
        plain.run(300);
        for (History history :
                List.of(new History(), History.builder().runAgain().build())) {
            Village.Game game = Village.of(20, history, StateModel::markOnAccess);
            game.run(600);
            assertThat(game.digest()).isEqualTo(plain.digest()).isNotEqualTo(halfWay);
            game.timeline().seek(300);
            assertThat(game.digest()).isEqualTo(halfWay);
        }
    }

    @Test
    void theIslandFitsTheDefaultBudgetAndItsGridsRewind() {
        Island island = Island.create();
        Island.Grids atFirst = island.copyGrids();
        for (int i = 0; i < 3; i++) {
            island.simulate();
            island.timeline().record();
        }
        assertThat(atFirst.areUnchanged()).isFalse();
        island.timeline().step(-3);
        assertThat(atFirst.areUnchanged()).isTrue();
    }
}
