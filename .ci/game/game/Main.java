package game;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Plays, rewinds and saves to the first file; then loads the second in a new world, and plays on. It prints digests. */
public final class Main {
    private final World world = Orchard.buildWorld(new History());
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final Saves saves = Saves.builder("orchard").allow(Layout.class).build();

    public static void main(String[] arguments) {
        new Main().play(Paths.get(arguments[0]));
        new Main().load(Paths.get(arguments[1]));
    }

    private void play(Path file) {
        long played = run(1510);
        timeline.seek(130);
        report("rewound");
        world.getSystem(Orchard.class).watch();
        if (run(1380) != played) {
            throw new AssertionError("The game went another way after the rewind.");
        }
        Playhead playhead = Playhead.builder(timeline).build();
        playhead.holdRewind(true);
        for (int frame = 0; frame < 40; frame++) {
            playhead.update(1 / 64.0);
        }
        report("held rewind");
        timeline.seek(1480);
        saves.save(world, file);
    }

    private void load(Path file) {
        saves.load(world, file).notes().forEach(System.out::println);
        report("loaded");
        run(300);
    }

    private long run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        return report("played");
    }

    private long report(String what) {
        Simulation simulation = world.getSystem(Simulation.class);
        int crates = world.getSystem(Orchard.class).barn().crates().size();
        System.out.printf("%s: tick %d, %d crates, digest %016x%n", what, simulation.tick(), crates, simulation.digest());
        return simulation.digest();
    }
}
