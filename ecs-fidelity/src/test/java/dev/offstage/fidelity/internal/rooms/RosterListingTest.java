package dev.offstage.fidelity.internal.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RosterListingTest {
    /** Ids are used again for other rooms, so the log is full of stale entries, and is written anew several times. */
    @Test
    void listingOneRoomLeavesTheFlightsOfTheOthersUnlisted() {
        World world = new World(new WorldConfigurationBuilder().with(new Core()).build());
        Simulation simulation = world.getSystem(Simulation.class);
        Stamps stamps = new Stamps();
        RoomGraph graph = new RoomGraph(simulation, new LayoutTable(4, 100, layout -> 1), stamps);
        Roster roster = new Roster(graph, stamps, simulation, entity -> true);
        List<RoomNode> rooms = IntStream.range(0, 7)
                .mapToObj(i -> graph.add(world.create(), "room " + i))
                .toList();
        for (int launch = 0; launch < 3000; launch++) {
            roster.addFlight(launch % 100, rooms.get(launch % 7));
        }

        assertThat(roster.flights(rooms.get(3)).toIntArray())
                .containsExactlyInAnyOrder(IntStream.range(2900, 3000)
                        .filter(launch -> launch % 7 == 3)
                        .map(launch -> launch % 100)
                        .toArray());
        assertThat(rooms).filteredOn(room -> !room.flights.isEmpty()).containsExactly(rooms.get(3));
    }
}
