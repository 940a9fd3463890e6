package dev.offstage.tangle;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random webs of references, judged by how the game goes on after a rewind and after a load. */
class IdentityProperties {
    private static final int TICKS = 80;

    private static String observe(World world) {
        return world.getSystem(Tangle.class).observe();
    }

    private static List<String> play(World world) {
        List<String> seen = new ArrayList<>();
        for (int tick = 0; tick <= TICKS; tick++) {
            if (tick > 0) {
                world.process();
            }
            world.getSystem(Timeline.class).record();
            seen.add(observe(world));
        }
        return seen;
    }

    private static void runOn(World world, List<String> seen, int ticks) {
        Simulation simulation = world.getSystem(Simulation.class);
        for (int i = 0; i <= ticks && simulation.tick() <= TICKS; i++) {
            assertThat(observe(world)).as("%d ticks after the restore", i).isEqualTo(seen.get((int) simulation.tick()));
            if (i < ticks) {
                world.process();
            }
        }
    }

    @Property(tries = 20, seed = "171")
    void aRewindKeepsWhatIsTheSameObject(@ForAll long seed) {
        World world = Tangle.world(seed);
        List<String> seen = play(world);
        Timeline timeline = world.getSystem(Timeline.class);
        Random random = new Random(seed);
        for (int i = 0; i < 20; i++) {
            timeline.seek(random.nextInt(TICKS));
            timeline.step(random.nextInt(9) - 4);
            runOn(world, seen, random.nextInt(3) * 10);
        }
    }

    @Property(tries = 8, seed = "172")
    void aLoadKeepsWhatIsTheSameObject(@ForAll long seed) throws IOException {
        World world = Tangle.world(seed);
        List<String> seen = play(world);
        World other = Tangle.world(~seed);
        Saves saves = Saves.builder("tangle").build();
        Path file = Files.createTempFile("tangle", ".sav");
        Random random = new Random(seed);
        try {
            for (int i = 0; i < 4; i++) {
                world.getSystem(Timeline.class).seek(random.nextInt(TICKS));
                saves.save(world, file);
                assertThat(saves.load(other, file).notes()).isEmpty();
                assertThat(other.getSystem(Simulation.class).digest())
                        .isEqualTo(world.getSystem(Simulation.class).digest());
                runOn(other, seen, 25);
            }
        } finally {
            Files.delete(file);
        }
    }
}
