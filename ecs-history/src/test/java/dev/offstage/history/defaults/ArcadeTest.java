package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.Audit;
import dev.offstage.history.check.Finding;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.preset.GdxPreset;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A game that was written without a thought of Offstage rewinds with no call, and saves with one. */
public class ArcadeTest {
    private static final Saves SAVES = Saves.builder("arcade").build();

    private final List<String> seen = new ArrayList<>();
    private Arcade arcade;

    @AfterEach
    void stopOpenGl() {
        arcade.world.dispose();
        Gdx.gl = null;
        Gdx.gl20 = null;
        Gdx.graphics = null;
    }

    private static Arcade withOneCall(long seed) {
        Arcade.Assets assets = new Arcade.Assets();
        return new Arcade(
                seed, assets, Core.builder().state(GdxPreset.assets(assets)).build(), new History());
    }

    private static long tick(Arcade arcade) {
        return arcade.world.getSystem(Simulation.class).tick();
    }

    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            arcade.frame(tick(arcade));
            seen.add(arcade.observe());
            arcade.world.getSystem(Timeline.class).record();
        }
    }

    @ParameterizedTest
    @CsvSource({"1,false", "2,false", "1,true", "2,true", "3,true", "4,true"})
    void itRewindsAndRunsOnWithNoCall(long seed, boolean runsAgain) {
        arcade = new Arcade(
                seed,
                new Arcade.Assets(),
                runsAgain ? History.builder().runAgain(16).build() : new History());
        play(150);
        Arcade.Combat combat = arcade.world.getSystem(Arcade.Combat.class);
        assertThat(arcade.world.getSystem(Arcade.Spawner.class).clan.losses).isGreaterThan(10);
        assertThat(arcade.world.getSystem(Arcade.Hunting.class).hunted).isGreaterThan(2);
        assertThat(SyncTest.runExactly(arcade.world, 100)).isEmpty();
        combat.fromTheServer.add("hello");

        Random random = new Random(1);
        for (int i = 0; i < 8; i++) {
            arcade.world.getSystem(Timeline.class).seek(2 + random.nextInt(120));
            for (int frames = 0; frames < 25; frames++) {
                assertThat(arcade.observe()).isEqualTo(seen.get((int) tick(arcade) - 2));
                arcade.frame(tick(arcade));
            }
        }
        assertThat(combat.fromTheServer).containsExactly("hello");
    }

    @Test
    void withoutTheCallASaveSaysWhichItIs() {
        arcade = new Arcade(1, new Arcade.Assets(), new History());
        play(20);

        assertThat(SAVES.problems(arcade.world)).containsKey("Level.map");
        assertThat(Audit.start(arcade.world).configuration()).contains("GdxPreset.assets(");
    }

    @Test
    void itLoadsAndReplaysInANewJvmWithOneCall(@TempDir Path folder) throws IOException {
        arcade = withOneCall(1);
        Audit audit = Audit.start(arcade.world);
        play(60);
        // Nothing can tell that this flag guards the finder and nothing else.
        assertThat(audit.problems()).extracting(Finding::path).containsExactly("Combat.initialized");
        SAVES.save(arcade.world, folder.resolve("arcade.sav"));
        try (ReplayRecorder recorder =
                ReplayRecorder.of(SAVES, arcade.world).checkEvery(10).start(folder.resolve("arcade.replay"))) {
            play(90);
            assertThat(recorder.failure()).isEmpty();
        }

        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ArcadeTest.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactly(seen.get(59), "verified", seen.get(149));
    }

    /** What the new JVM runs. */
    public static void main(String[] arguments) {
        Arcade loaded = withOneCall(2);
        SAVES.load(loaded.world, Path.of(arguments[0], "arcade.sav"));
        System.out.println(loaded.observe());
        loaded.frame(tick(loaded));

        Arcade replayed = withOneCall(3);
        Replay replay = Replay.read(SAVES, Path.of(arguments[0], "arcade.replay"));
        replay.load(replayed.world);
        System.out.println(replay.play() ? "verified" : replay.divergence().orElseThrow());
        System.out.println(replayed.observe());
    }
}
