package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.empty;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Phase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LevelPolicyTest {
    private Range range;
    private int[] row;

    private void rowOfFive(Fidelity.Builder options) {
        range = new Range(options);
        row = IntStream.range(0, 5).map(i -> range.room("room" + i, empty())).toArray();
        IntStream.range(0, 5).forEach(i -> range.rooms.place(row[i], 600 * i, 0, 600, 600));
    }

    /** Each room's level, by its first letter. */
    private String levels() {
        return Arrays.stream(range.rooms.all())
                .mapToObj(room -> range.rooms.level(room).name().substring(0, 1))
                .collect(Collectors.joining());
    }

    @Test
    void focusedRoomsAreRealAndTheirNeighboursAsConfigured() {
        rowOfFive(Fidelity.builder().neighbours(PHYSICS, 2));
        range.rooms.focus(row[0]);
        assertThat(levels()).isEqualTo("RPPAA");
        range.rooms.focus(row[4], row[3]);
        assertThat(levels()).isEqualTo("APPRR");
        assertThat(range.rooms.focused()).containsExactly(row[4], row[3]);
        assertThat(range.flights.counters().rooms(PHYSICS)).isEqualTo(2);
    }

    @Test
    void portalsAndConnectionsMakeNeighboursBothWays() {
        rowOfFive(Fidelity.builder().neighbours(PHYSICS, 1));
        range.rooms.focus(row[0]);
        range.rooms.portal(row[4], 0, row[0], 1, 1, 0);
        range.rooms.connect(row[0], row[2]);
        range.run(1);
        assertThat(levels()).isEqualTo("RPPAP");

        range.rooms.disconnect(row[2], row[0]);
        range.rooms.unbind(row[4], 0);
        range.run(1);
        assertThat(levels()).isEqualTo("RPAAA");
        assertThat(range.rooms.neighbours(row[2])).containsExactly(row[1], row[3]);
    }

    @Test
    void aRoomLingersAndFlappingCausesNoSwitches() {
        rowOfFive(Fidelity.builder().linger(10));
        List<String> changes = new ArrayList<>();
        range.rooms.onLevelChange((room, from, to) -> changes.add(range.rooms.name(room) + " " + from + " " + to));
        for (int i = 0; i < 20; i++) {
            range.run(3);
            range.rooms.focus(row[i % 2]);
        }
        range.run(9);
        assertThat(levels()).isEqualTo("RRAAA");
        range.run(1);
        assertThat(changes).containsExactly("room0 ABSTRACT REAL", "room1 ABSTRACT REAL", "room0 REAL ABSTRACT");
    }

    @Test
    void aRoomLingersAtEachLevelItHeld() {
        rowOfFive(Fidelity.builder().neighbours(PHYSICS, 1).linger(10));
        range.rooms.focus(row[0]);
        range.rooms.focus(row[1]);
        range.run(6);
        range.rooms.focus(row[4]);
        range.run(4);
        assertThat(levels()).isEqualTo("PRPPR");
        range.run(6);
        assertThat(levels()).isEqualTo("AAAPR");
    }

    @Test
    void pinsOverrideTheFocusAndCollisionsOverridePins() {
        rowOfFive(Fidelity.builder());
        range.rooms.focus(row[0], row[1]);
        range.rooms.pin(row[0], ABSTRACT);
        range.rooms.pin(row[2], REAL);
        range.rooms.setCollisions(row[3], true);
        assertThat(range.rooms.hasCollisions(row[3])).isTrue();
        assertThat(levels()).isEqualTo("ARRPA");
        range.rooms.pinAll(ABSTRACT);
        assertThat(levels()).isEqualTo("AAAPA");
        range.rooms.pinAll(REAL);
        range.room("late", empty());
        assertThat(levels()).isEqualTo("RRRRRR");
        range.rooms.unpinAll();
        range.rooms.unpin(row[0]);
        range.rooms.setCollisions(row[3], false);
        assertThat(range.rooms.hasCollisions(row[3])).isFalse();
        assertThat(levels()).isEqualTo("RRRAAA");
    }

    @Test
    void aChangeAskedForDuringATickWaitsForItsEnd() {
        rowOfFive(Fidelity.builder());
        List<String> during = new ArrayList<>();
        range.simulation.on(Phase.ALARMS, () -> {
            range.rooms.focus(row[1]);
            range.rooms.pin(row[3], PHYSICS);
            during.add(levels());
        });
        range.run(1);
        assertThat(during).containsExactly("AAAAA");
        assertThat(levels()).isEqualTo("ARAPA");
    }

    @Test
    void aListenerMayMoveTheFocus() {
        rowOfFive(Fidelity.builder());
        range.rooms.onLevelChange((room, from, to) -> {
            if (room == row[3] && to == REAL) {
                range.rooms.focus(row[0]);
            }
        });
        range.rooms.focus(row[3]);
        assertThat(levels()).isEqualTo("RAAAA");
    }
}
