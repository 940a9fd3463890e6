package dev.offstage.kinematic.town;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Counts;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Happening;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TownTest {
    private static final int TICKS = 1500;
    private static final WorldPlan WORKS = TiledWorld.builtIn().plan();
    private static final WorldPlan TOWN = Town.plan();
    private static final Game GAME = Game.builder(TOWN).build();
    private static final BitSet BUSY_MACHINES = new BitSet();
    private static final BitSet ROOMS_WITH_TRAFFIC = new BitSet();

    @BeforeAll
    static void run() {
        GAME.listen((what, kind, room, machine, x, y) -> {
            if (what == Happening.LAUNCHED || what == Happening.DELIVERED) {
                BUSY_MACHINES.set(machine);
            } else if (what == Happening.CROSSED || what == Happening.TELEPORTED) {
                ROOMS_WITH_TRAFFIC.set(room);
            }
        });
        GAME.apply(new Command.Run(TICKS));
    }

    @Test
    void theBuiltInRoomsComeFirstAndMakeWhatTheyMakeAlone() {
        assertThat(TOWN.rooms()).hasSize(378).startsWith(WORKS.rooms().toArray(RoomPlan[]::new));
        Game alone = Game.builder(WORKS).build();
        alone.apply(new Command.Run(TICKS));
        for (String resource : List.of("rock", "ore", "coal", "ingot", "plate", "gear")) {
            assertThat(GAME.counts().get(resource)).isEqualTo(alone.counts().get(resource));
        }
        assertThat(GAME.counts().get("clock").consumed()).isPositive();
    }

    @Test
    void everyMachineHasWorkedByTheTimeThatTheWindowOpens() {
        List<String> idle = new ArrayList<>();
        for (RoomPlan room : TOWN.rooms()) {
            for (int fixture : GAME.fixturesIn(GAME.room(room.name()))) {
                if (GAME.planOf(fixture).part() instanceof Part.Machine && !BUSY_MACHINES.get(fixture)) {
                    idle.add(GAME.idOf(fixture).toString());
                }
            }
        }
        assertThat(idle).isEmpty();
        assertThat(ROOMS_WITH_TRAFFIC.cardinality()).isGreaterThan(320);
    }

    @Test
    void onlyDoorsStopMoreThanAStrayFew() {
        Map<String, Counts> counts = new TreeMap<>(GAME.counts());
        counts.keySet().removeAll(Game.builder(WORKS).build().counts().keySet());
        Counts marbles = counts.remove("marble");
        assertThat(marbles.consumed()).isPositive();
        assertThat(marbles.lost()).isPositive();
        assertThat(counts)
                .containsKeys("parcel", "leaf", "seed", "bread")
                .allSatisfy((name, made) -> assertThat(made.lost()).as(name).isLessThan(made.produced() / 50));
    }

    /** Saves of the town hold its rooms, so a change here turns into edits of every player's game. */
    @Test
    void itIsTheSameEverywhere() {
        assertThat(TOWN.toString().hashCode()).isEqualTo(1302240364);
    }
}
