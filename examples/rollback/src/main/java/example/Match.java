package example;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Two {@link Peer}s play for ten seconds over a poor connection. Then a third world watches the replay. */
public final class Match {
    private static final Saves SAVES = Saves.builder("coins").build();

    private final Channel there = new Channel(1);
    private final Channel back = new Channel(2);
    private final Peer host = new Peer(0, there, back);
    private final Peer guest = new Peer(1, back, there);

    public static void main(String[] arguments) throws IOException {
        Path file = Files.createTempFile("coins", ".replay");
        Match match = new Match();
        World world = match.host.world;
        try (ReplayRecorder recorder = ReplayRecorder.of(SAVES, world).start(file)) {
            match.play();
        }
        System.out.println(match.host);
        System.out.println(match.guest);
        watch(file);
        Files.delete(file);
    }

    private void play() {
        for (int frame = 0; frame < 600; frame++) {
            host.frame(1 / 60.0);
            guest.frame(1 / 60.0);
        }
        while (!there.isEmpty() || !back.isEmpty()) { // Time stands still until the last steps have arrived.
            host.frame(0);
            guest.frame(0);
        }
    }

    private static void watch(Path file) {
        World world = Coins.newWorld();
        Replay replay = Replay.read(SAVES, file);
        replay.load(world);
        if (!replay.play()) {
            System.out.println(replay.divergence().orElseThrow());
        }
        System.out.printf(
                "replay:   %s at tick %d, digest %016x%n",
                world.getSystem(Coins.class).score(),
                replay.verifiedTick(),
                world.getSystem(Simulation.class).digest());
    }
}
