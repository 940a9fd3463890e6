package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The game of docs/walkers.md. */
class GreenhouseTest {
    private static final int HOUR = 60 * 60 * 60;

    public static class Plant extends Component {
        int fruit;
    }

    static class Greenhouse extends BaseSystem {
        Simulation simulation;
        ComponentMapper<Plant> plants;
        Gauge growth;
        Alarm dry;

        @Override
        protected void initialize() {
            growth = simulation.gauge("growth", 0, HOUR).onRise(HOUR, this::ripen);
            dry = simulation.alarm("dry", plant -> growth.setRate(plant, 0));
            simulation.sleeps(this);
        }

        int sow() {
            int plant = world.create();
            plants.create(plant);
            growth.set(plant, 0);
            return plant;
        }

        void water(int plant) {
            growth.setRate(plant, 1);
            dry.set(plant, simulation.tick() + 5 * HOUR);
        }

        void ripen(int plant) {
            plants.get(plant).fruit++;
            growth.set(plant, 0);
        }

        @Override
        protected void processSystem() {}
    }

    private final Greenhouse greenhouse = new Greenhouse();
    private final World world = Worlds.of(greenhouse);
    private final Simulation simulation = Worlds.simulation(world);

    @Test
    void aPlantBearsFruitOvernightUntilItRunsDry() {
        int plant = greenhouse.sow();
        greenhouse.water(plant);
        simulation.advance(8 * HOUR); // Runs 7 ticks, and jumps over the other 1,727,993.

        assertThat(greenhouse.plants.get(plant).fruit).isEqualTo(5);
    }

    @Test
    void aLoadingScreenRunsTheNightInSlices() {
        greenhouse.water(greenhouse.sow());
        List<Double> bar = new ArrayList<>();

        Advance night = simulation.beginAdvance(8 * HOUR);
        while (!night.resume(Duration.ofMillis(10))) {
            bar.add(night.progress()); // Draw a frame here.
        }

        assertThat(bar).isSorted();
        assertThat(simulation.tick()).isEqualTo(8 * HOUR);
    }

    @Test
    void theNightTakesSevenTicks() {
        greenhouse.water(greenhouse.sow());

        assertThat(simulation.advance(8 * HOUR).skipped()).isEqualTo(1_727_993);
    }
}
