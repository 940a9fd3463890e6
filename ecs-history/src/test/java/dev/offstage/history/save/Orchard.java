package dev.offstage.history.save;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Alarm;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A small game to save. The version 1 sample file is of this game at tick 40, so add to it but change nothing. */
public final class Orchard {
    static final Saves SAVES = Saves.builder("orchard").build();

    enum Fruit {
        APPLE,
        PEAR
    }

    sealed interface Job {
        record Water(int litres) implements Job {}

        record Pick(Fruit fruit, List<String> pickers) implements Job {}
    }

    static final class Spot {
        float x;
        double y;
    }

    public static class Tree extends Component {
        final Spot spot = new Spot();
        final List<Job> jobs = new ArrayList<>();
        final Map<Fruit, Long> harvest = new EnumMap<>(Fruit.class);
        short[] rings = {};
        String name;
        Entity neighbour;
        Object note;
    }

    final World world =
            new World(new WorldConfigurationBuilder().with(new History()).build());
    final Simulation simulation = world.getSystem(Simulation.class);
    final Timeline timeline = world.getSystem(Timeline.class);
    final ComponentMapper<Tree> trees = world.getMapper(Tree.class);
    private final Random random = new Random(5);
    private final Alarm fell = simulation.alarm("fell", world::delete);

    Orchard() {
        simulation.state().track("random", random);
        simulation.on(Phase.ARRIVALS, this::plant);
    }

    private void plant() {
        if (simulation.tick() % 4 != 0) {
            return;
        }
        int entity = world.create();
        Tree tree = trees.create(entity);
        tree.spot.x = random.nextFloat();
        tree.spot.y = random.nextGaussian();
        tree.jobs.add(
                random.nextBoolean() ? new Job.Water(random.nextInt(9)) : new Job.Pick(Fruit.PEAR, List.of("é\n")));
        tree.harvest.put(Fruit.APPLE, random.nextLong());
        tree.rings = new short[] {-1, (short) entity};
        tree.name = "tree " + simulation.tick();
        tree.neighbour = world.getEntity(entity - entity % 2);
        fell.set(entity, simulation.tick() + 1 + random.nextInt(25));
    }

    Orchard run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        return this;
    }
}
