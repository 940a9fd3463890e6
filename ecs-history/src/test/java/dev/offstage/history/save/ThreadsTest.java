package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadsTest {
    private static List<Long> play(Orchard orchard, Path file) {
        List<Long> digests = new ArrayList<>();
        for (int round = 0; round < 10; round++) {
            digests.add(orchard.run(60).simulation.digest());
            orchard.timeline.step(-25);
            Orchard.SAVES.save(orchard.world, file);
            Orchard.SAVES.load(orchard.run(7).world, file);
            digests.add(orchard.simulation.digest());
        }
        return digests;
    }

    @Test
    void worldsOnSeveralThreadsRewindSaveAndLoadAsEachDoesAlone(@TempDir Path folder) throws Exception {
        List<Callable<List<Long>>> games = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Orchard orchard = new Orchard(); // Artemis builds configurations on one thread only
            Path file = folder.resolve(i + ".sav");
            games.add(() -> play(orchard, file));
        }
        ExecutorService threads = Executors.newFixedThreadPool(games.size());
        try {
            List<Future<List<Long>>> results = threads.invokeAll(games);
            List<Long> alone = play(new Orchard(), folder.resolve("alone.sav"));
            for (Future<List<Long>> result : results) {
                assertThat(result.get()).isEqualTo(alone);
            }
        } finally {
            threads.shutdown();
        }
    }
}
