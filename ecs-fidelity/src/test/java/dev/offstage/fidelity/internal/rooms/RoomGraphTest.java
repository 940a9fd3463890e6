package dev.offstage.fidelity.internal.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.internal.memo.LayoutTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomGraphTest {
    private final World world = new World(new Core().addTo(new WorldConfiguration()));
    private final Stamps stamps = new Stamps();
    private final RoomGraph graph =
            new RoomGraph(world.getSystem(Simulation.class), new LayoutTable(4, 100, layout -> 1), stamps);
    private final List<RoomNode> nodes = new ArrayList<>();

    private RoomNode add(Place place) {
        int entity = world.create();
        RoomNode node = graph.add(entity, "room " + entity);
        graph.setPlace(node, place);
        nodes.add(node);
        return node;
    }

    /** Rooms from a unit to a thousand across, thin ones too, on a grid so that many only just touch. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 0.1, 1e-9, 1e15})
    void bordersAreThoseThatComparingEveryPairFinds(double unit) {
        Random random = new Random(1);
        int touching = 0;
        for (int step = 0; step < 1500; step++) {
            Place place = new Place(
                    unit * (random.nextInt(200) - 100),
                    unit * (random.nextInt(200) - 100),
                    unit * (1 << random.nextInt(1 + random.nextInt(11))),
                    unit * (1 + random.nextInt(1 + random.nextInt(30))));
            if (nodes.size() < 200) {
                add(place);
            } else if (random.nextBoolean()) {
                graph.setPlace(nodes.get(random.nextInt(200)), place);
            } else {
                graph.remove(nodes.remove(random.nextInt(200)));
            }
            RoomNode node = nodes.get(random.nextInt(nodes.size()));
            List<RoomNode> expected = nodes.stream()
                    .filter(other -> other != node && other.place.touches(node.place))
                    .toList();
            assertThat(node.bordering).isEqualTo(expected);
            touching += expected.size();
        }
        assertThat(touching).isGreaterThan(1500);
    }

    @Test
    void aChangeInATallWorldConcernsOnlyTheRoomsBesideIt() {
        IntStream.range(0, 20_000).forEach(i -> add(new Place(0, 200.0 * i, 200, 200)));
        long[] before = nodes.stream().mapToLong(node -> stamps.of(node.number)).toArray();
        graph.remove(nodes.get(7000));

        assertThat(IntStream.range(0, before.length).filter(i -> stamps.of(nodes.get(i).number) != before[i]))
                .containsExactly(6999, 7000, 7001);
        assertThat(graph.neighbours(nodes.get(7001))).containsExactly(nodes.get(7002));
    }
}
