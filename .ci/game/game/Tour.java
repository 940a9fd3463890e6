package game;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import game.Farm.Raise;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Runs {@link Main}, then takes {@link Farm} through the rest of history. Its replays lie beside the two saves. */
public final class Tour {
    private final World world = Farm.buildWorld(History.builder().runAgain(64).build());
    private final Simulation simulation = world.getSystem(Simulation.class);
    private final Timeline timeline = world.getSystem(Timeline.class);
    private final Saves saves = Saves.builder("farm").build();

    public static void main(String[] arguments) {
        Main.main(arguments);
        new Tour().play(Paths.get(arguments[0] + ".replay"));
        new Tour().replay(Paths.get(arguments[1] + ".replay"));
    }

    private void play(Path file) {
        run(200);
        try (ReplayRecorder recorder = ReplayRecorder.of(saves, world).start(file)) {
            simulation.input().submit(new Raise(2));
            run(300);
            timeline.rollback(400, 0, new Raise(5));
            report("rolled back");
            System.out.printf("looked ahead: digest %016x%n", timeline.lookAhead(200, simulation::digest));
            simulation.advance(2000);
            run(1);
            recorder.failure().ifPresent(System.out::println);
        }
        timeline.seek(333);
        report("ran again");
        timeline.undoable("raise", () -> simulation.input().apply(new Raise(9)));
        run(100);
        timeline.undo();
        report("undone");
        saves.read(saves.capture(world).toBytes()).restore(world);
        run(200);
    }

    private void replay(Path file) {
        Replay replay = Replay.read(saves, file);
        replay.load(world);
        replay.playTo(replay.lastTick());
        replay.divergence().ifPresent(divergence -> {
            throw new AssertionError(divergence);
        });
        report("replayed");
    }

    private void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        report("played");
    }

    private void report(String what) {
        System.out.printf("%s: tick %d, digest %016x%n", what, simulation.tick(), simulation.digest());
    }
}
