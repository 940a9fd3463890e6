package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What searches cost, in counts of work. */
class SearchCostTest {
    private final Square square = new Square(Level.ABSTRACT);
    private final Walkers walkers = square.walkers;

    /** Rooms in a row, no two with the same floor, so that each one that a search enters costs paths. */
    private int[] street(int length) {
        int[] rooms = new int[length];
        for (int i = 0; i < length; i++) {
            rooms[i] = square.rooms.create("room" + i, Square.OPEN.with(i % 20, 19, 2 + i / 20));
            if (i > 0) {
                square.door(rooms[i - 1], rooms[i], 5.5);
            }
        }
        return rooms;
    }

    private long pathsFor(Runnable work) {
        long before = square.flights.counters().pathSearches();
        work.run();
        return square.flights.counters().pathSearches() - before;
    }

    @Test
    void aHutThatIsShutLockedOrWalledOffIsRefusedWithoutASearch() {
        int[] street = street(100);
        int hut = square.room("hut");
        int door = walkers.door(street[50], at(0.5, 0.5), hut, at(0.5, 0.5));
        int ann = square.person("ann", street[49], 9.5, 9.5);
        TileGrid outside = square.rooms.layout(street[50], TileGrid.class);

        List<Runnable> closings = List.of(
                () -> walkers.setOpen(door, false),
                () -> walkers.setRule(door, DoorRule.NONE.lockedTo(1)),
                () -> walkers.setRule(door, DoorRule.NONE.oneWayBack()),
                () -> square.rooms.setLayout(hut, Square.OPEN.with(0, 0, TileGrid.WALL)),
                () -> square.rooms.setLayout(
                        street[50], outside.with(1, 0, TileGrid.WALL).with(0, 1, TileGrid.WALL)));
        for (Runnable closing : closings) {
            closing.run();
            assertThat(walkers.canReach(ann, hut, at(5, 5))).isFalse();
            walkers.setOpen(door, true);
            walkers.setRule(door, DoorRule.NONE);
            square.rooms.setLayout(hut, Square.OPEN);
        }
        assertThat(square.flights.counters().routeSearches()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"20", "385"})
    void aWorldCutInTwoIsSearchedOnceAndOpensToAKey(int cut) {
        int[] street = street(400);
        int bridge = walkers.doors(street[cut])[0];
        walkers.setRule(bridge, DoorRule.NONE.lockedTo(1));
        int ann = square.person("ann", street[0], 9.5, 9.5);
        assertThat(walkers.canReach(ann, street[399], at(5, 5))).isFalse();

        square.rooms.setLayout(street[5], Square.OPEN);
        square.rooms.setLayout(street[395], Square.OPEN);
        for (int i = 1; i < 10; i++) {
            assertThat(walkers.canReach(square.person("bob", street[i], i, i), street[399 - i], at(i, 5)))
                    .isFalse();
        }
        assertThat(square.flights.counters().routeSearches()).isEqualTo(1);

        walkers.setKeys(ann, 1);
        assertThat(walkers.canReach(ann, street[399], at(5, 5))).isTrue();
        walkers.setKeys(ann);
        assertThat(walkers.canReach(ann, street[399], at(5, 5))).isFalse();
        walkers.setRule(bridge, DoorRule.NONE);
        assertThat(walkers.canReach(ann, street[399], at(5, 5))).isTrue();
    }

    @Test
    void onlyTheDoorsThatCouldBeatTheBestWayAreSearchedFor() {
        int town = square.room("town");
        int[] houses =
                IntStream.range(0, 100).map(i -> square.room("house" + i)).toArray();
        for (int i = 0; i < houses.length; i++) {
            int row = i / 10;
            walkers.door(town, at(2 * (i % 10) + 0.5, 2 * row + 0.5), houses[i], at(0.5, 0.5));
        }
        int ann = square.person("ann", town, 1.5, 1.5);

        assertThat(pathsFor(() -> walkers.send(ann, town, at(19.5, 19.5), 1))).isEqualTo(2);
        assertThat(pathsFor(() -> walkers.send(ann, houses[99], at(3, 3), 1))).isEqualTo(4);
    }

    @Test
    void theNearestOfManyCostsOnlyTheWayToIt() {
        int[] street = street(100);
        IntStream.range(10, 1000).forEach(i -> square.person("stall", street[i / 10], 2 * (i % 10) + 0.5, 5.5));
        int ann = square.person("ann", street[0], 9.5, 9.5);
        walkers.setSpeed(ann, 1);

        assertThat(pathsFor(() -> walkers.nearest(ann, stall -> true))).isEqualTo(4);
    }
}
