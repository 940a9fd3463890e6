package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.World;
import dev.offstage.core.state.Derived;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

public class DescribeTest {
    public static class Chest extends Component {
        int gold = 3;
        final List<String> items = new ArrayList<>(List.of("key"));
    }

    @Derived
    public static class Lid extends Component {}

    private final World world = Worlds.of();
    private final Simulation simulation = Worlds.simulation(world);
    private final int chest = world.create();

    DescribeTest() {
        world.edit(chest).create(Chest.class);
        world.edit(chest).create(Lid.class);
        simulation.alarm("rust", unused -> {}).set(chest, 90);
    }

    @Test
    void anEntityIsSpelledOutWithItsValuesAndAlarms() {
        assertThat(simulation.describe(chest)).isEqualTo("""
                entity 4096 (stable id 1)
                  Chest
                    gold = 3
                    items = a ArrayList
                    items[0] = "key"
                  alarm 'rust'
                    due = 90
                  Lid (derived)""");
        assertThat(simulation.describe(-1)).isEqualTo("entity -1 (not alive)");
    }

    @Test
    void aGaugeAppearsByItsValueAndRate() {
        Gauge hunger = simulation.gauge("hunger", 0, 1000);
        hunger.set(chest, 7);
        hunger.setRate(chest, 10);
        simulation.advance(77);
        assertThat(simulation.describe(chest)).contains("gauge 'hunger'\n    value = 777\n    rate = 10\n");
    }

    @Test
    void aLongListIsCutShort() {
        for (int i = 0; i < 1000; i++) {
            world.getMapper(Chest.class).get(chest).items.add("coin");
        }
        assertThat(simulation.describe(chest)).contains("items[37] = \"coin\"\n    and 963 more values\n  alarm");
    }

    @Test
    void aSnapshotPrintsItsEntitiesAndThenTheRest() {
        Snapshot snapshot = simulation.snapshot();
        world.process();
        assertThat(snapshot.toString())
                .containsSubsequence("entity 4096 (stable id 1)", "gold = 3", "outside entities", "tick = 0")
                .doesNotContain("Lid");
    }
}
