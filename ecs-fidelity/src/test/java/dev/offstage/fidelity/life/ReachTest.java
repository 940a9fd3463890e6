package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.joml.Vector2d;

/** Worlds large enough for borders to be remembered, against a plain flood, while doors, rules and walls change. */
class ReachTest {
    private static final int ROOMS = 80;
    private static final List<DoorRule> RULES = List.of(
            DoorRule.NONE,
            DoorRule.NONE.lockedTo(0),
            DoorRule.NONE.lockedTo(1),
            DoorRule.NONE.oneWay(),
            DoorRule.NONE.oneWayBack());

    /** A room is three tiles, of which the middle one may be a wall. A <em>side</em> is twice the room's index, plus 1 for the right. */
    private static Vector2d point(int side) {
        return at(0.5 + 2 * (side % 2), 0.5);
    }

    @Property(seed = "91", tries = 30, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void aWalkerCanReachExactlyWhatAPlainFloodDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Square square = new Square(Level.ABSTRACT);
        Walkers walkers = square.walkers;
        TileGrid open = TileGrid.parse(1, "...");
        int[] rooms = IntStream.range(0, ROOMS)
                .map(i -> square.rooms.create("room" + i, open))
                .toArray();
        List<int[]> doors = new ArrayList<>();
        for (int i = 1; i < ROOMS + 10; i++) {
            int from = i < ROOMS ? 2 * i - 1 : random.nextInt(2 * ROOMS - 8);
            int to = i < ROOMS ? 2 * i : from + random.nextInt(8);
            doors.add(new int[] {walkers.door(rooms[from / 2], point(from), rooms[to / 2], point(to)), from, to});
        }
        int ann = square.named("ann");
        int[] weakSpots = random.ints(3, 0, ROOMS - 1).toArray();
        for (int round = 0; round < 150; round++) {
            int spot = weakSpots[random.nextInt(weakSpots.length)];
            switch (random.nextInt(12)) {
                case 0 -> walkers.setOpen(doors.get(spot)[0], random.nextBoolean());
                case 1 -> walkers.setRule(doors.get(spot)[0], RULES.get(random.nextInt(RULES.size())));
                case 2 -> square.rooms.setLayout(rooms[spot], open.with(1, 0, random.nextInt(2)));
                default -> {}
            }
            int from = random.nextInt(2 * ROOMS);
            int to = random.nextInt(2 * ROOMS);
            long key = random.nextInt(2);
            walkers.put(ann, rooms[from / 2], point(from));
            walkers.setKeys(ann, key);
            long searches = square.flights.counters().routeSearches();

            boolean reached = walkers.canReach(ann, rooms[to / 2], point(to));

            assertThat(reached).isEqualTo(flood(square, rooms, doors, from, key).get(to));
            Statistics.collect(
                    reached ? "reached" : square.flights.counters().routeSearches() == searches ? "known" : "searched");
        }
        Statistics.coverage(coverage -> List.of("reached", "known", "searched")
                .forEach(answer -> coverage.check(answer).percentage(share -> share > 1)));
    }

    private static BitSet flood(Square square, int[] rooms, List<int[]> doors, int start, long key) {
        BitSet sides = new BitSet();
        for (IntArrayList open = IntArrayList.of(start); !open.isEmpty(); ) {
            int side = open.popInt();
            if (sides.get(side)) {
                continue;
            }
            sides.set(side);
            if (square.rooms.layout(rooms[side / 2], "walkers", TileGrid.class).cost(1, 0) != TileGrid.WALL) {
                open.add(side ^ 1);
            }
            for (int[] door : doors) {
                for (int end = 1; end <= 2; end++) {
                    if (door[end] == side
                            && square.walkers.isOpen(door[0])
                            && square.walkers.rule(door[0]).admits(end == 1, key)) {
                        open.add(door[3 - end]);
                    }
                }
            }
        }
        return sides;
    }
}
